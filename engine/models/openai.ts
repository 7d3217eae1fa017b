import OpenAI from "openai"
import { PLAIN, type Client, type Completion, type Request } from "./client.ts"
import { strict } from "./schema.ts"

const STOPS: Readonly<Record<string, Completion["stop"]>> = { length: "cut-off", content_filter: "refusal" }

async function complete(
  { url, key, model, system, prompt, schema, fetch }: Request,
  limit: Pick<OpenAI.ChatCompletionCreateParams, "max_tokens" | "max_completion_tokens">,
): Promise<Completion> {
  // The library insists on a key, and would take OpenAI's from the environment.
  const client = new OpenAI({ ...PLAIN, baseURL: url, apiKey: key ?? "none", adminAPIKey: null, fetch })
  const { choices, usage } = await client.chat.completions.create({
    model,
    ...limit,
    messages: [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ],
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema: strict(schema) } },
  })
  const { message, finish_reason } = choices[0] as OpenAI.ChatCompletion.Choice
  return {
    text: message?.refusal || message?.content || "",
    // Gemini adds the filter's name, after a colon.
    stop: message?.refusal ? "refusal" : STOPS[finish_reason?.split(":")[0] ?? ""],
    inputTokens: usage?.prompt_tokens,
    // Gemini counts reasoning in the total alone.
    outputTokens: usage
      ? Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens)
      : undefined,
  }
}

export const askOpenAi: Client = (request) => complete(request, { max_completion_tokens: request.maxTokens })

/** The library adds OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS, which are for OpenAI alone. */
export const askCompatible: Client = (request) => {
  const { key, maxTokens } = request
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) }
  return complete(
    { ...request, fetch: (url, init) => request.fetch(url, { ...init, headers }) },
    { max_tokens: maxTokens },
  )
}
