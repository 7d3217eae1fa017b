import { Ollama } from "ollama"
import type { Client } from "./client.ts"
import { portable } from "./schema.ts"

/** Ollama would otherwise drop the start of a long prompt, and say nothing. The library's types lack these two. */
const WHOLE = { truncate: false, shift: false }

export const askOllama: Client = async ({ url, model, system, prompt, schema, maxTokens, contextSize, fetch }) => {
  const reply = await new Ollama({ host: url, fetch }).chat({
    ...WHOLE,
    model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ],
    format: portable(schema),
    // gpt-oss takes only a level, and with `false` and a format its answer is empty.
    think: model.includes("gpt-oss") ? "low" : false,
    stream: false,
    options: { num_ctx: contextSize, num_predict: maxTokens },
  })
  return {
    text: reply.message.content,
    stop: reply.done_reason === "length" || !reply.done ? "cut-off" : undefined,
    inputTokens: reply.prompt_eval_count,
    outputTokens: reply.eval_count,
  }
}
