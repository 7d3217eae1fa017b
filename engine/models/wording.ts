import type { Question } from "../../schemas/step.ts"
import type { Secrets } from "../secrets/secrets.ts"
import { withTexts } from "./schema.ts"

const MAX_TOKENS = 4096

/** A question as it is sent. This is the one place where secrets are taken out of prompts. */
export function wordingOf(
  { system, prompt, schema, maxTokens = MAX_TOKENS }: Question,
  secrets: Secrets,
): Required<Question> {
  // Half of a surrogate pair, as a page or a cut may leave, is not JSON to a provider.
  const clean = (text: string): string => secrets.redact(text).toWellFormed()
  const shown = withTexts(schema, clean)
  // Ollama keeps an answer to the schema without showing it to the model, and some endpoints ignore it.
  const form = `Answer with one JSON object that fits this JSON Schema:\n${JSON.stringify(shown)}`
  return { system: `${clean(system)}\n\n${form}`, prompt: clean(prompt), schema: shown, maxTokens }
}
