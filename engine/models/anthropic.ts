import Anthropic from "@anthropic-ai/sdk"
import { PLAIN, type Client, type Completion } from "./client.ts"
import { portable } from "./schema.ts"

const STOPS: Partial<Record<Anthropic.StopReason, Completion["stop"]>> = {
  refusal: "refusal",
  max_tokens: "cut-off",
  pause_turn: "cut-off",
  model_context_window_exceeded: "too-long",
  schema_enforcement_failed: "nonsense",
}

export const askAnthropic: Client = async ({ url, key, model, system, prompt, schema, maxTokens, fetch }) => {
  // With a key given, the library looks for no other credential, in the environment or on the disk.
  const client = new Anthropic({ ...PLAIN, baseURL: url, apiKey: key, fetch, openTelemetry: false })
  const { content, stop_reason, usage } = await client.messages.create({
    model,
    max_tokens: maxTokens,
    system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
    messages: [{ role: "user", content: prompt }],
    output_config: { format: { type: "json_schema", schema: portable(schema) } },
  })
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    stop: stop_reason ? STOPS[stop_reason] : undefined,
    inputTokens: usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0),
    outputTokens: usage.output_tokens,
  }
}
