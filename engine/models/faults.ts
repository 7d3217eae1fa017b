import type { ModelFault } from "../../schemas/step.ts"
import { abridged } from "../../schemas/text.ts"
import type { Endpoint } from "./providers.ts"

// What a request that brought no answer means, and whether to try again.

export interface Setback extends ModelFault {
  readonly isPassing?: boolean
  readonly retryAfter?: string | undefined
}

/** A reply with an error status. */
export interface Rejection {
  readonly status: number
  readonly body: string
  readonly retryAfter?: string | undefined
}

const LONGEST_QUOTE = 300

/** Text from a provider or a model, as part of a message. */
export function quoted(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim()
  return JSON.stringify(abridged(line, LONGEST_QUOTE))
}

/** Ollama's `error` is text, the others' is an object with a `message`, and Gemini puts the whole in a list. */
function complaintIn(body: string): string {
  try {
    const [{ error }] = [JSON.parse(body)].flat() as [{ error: string | { message?: unknown } }]
    const message = typeof error === "string" ? error : error.message
    return typeof message === "string" ? message : body
  } catch {
    return body
  }
}

// No status sets these apart, so they go by each provider's words.
const TOO_LONG = /too long|context[ _](length|size|window|limit)|exceeds the maximum number of tokens/i
const FILTERED = /content[_ ](filter|policy|management)/i
const NO_CREDIT = /insufficient_quota|credit balance/i
/** OpenAI's 429 for one request that is over the account's limit for a whole minute. No wait helps. */
const OVER_LIMIT = /request too large/i
/** Gemini sends no `Retry-After`, but a `google.rpc.RetryInfo` in the body. */
const RETRY_DELAY = /"retryDelay":\s*"([\d.]+)s"/
const BAD_KEY = /API key (not valid|expired)|valid API key/i

export function setbackOf(endpoint: Endpoint, { status, body, retryAfter }: Rejection): Setback {
  const { name, provider, model, url, urlVariable, keyVariable } = endpoint
  const complaint = complaintIn(body).trim()
  const said = `${url.origin} answered ${status}${complaint ? `, ${quoted(complaint)}` : ""}.`
  const fault = (message: string): Setback => ({ kind: "provider", message })
  const isOfRequest = status === 400 || status === 422 || (status === 500 && provider === "ollama")

  if (status === 413 || (isOfRequest && TOO_LONG.test(body))) {
    const advice = provider === "ollama" ? "Raise models.contextSize, or use" : "Use"
    return {
      kind: "too-long",
      message: `The prompt is too long for ${name}: ${said} ${advice} a model with a larger context.`,
    }
  }
  if (status === 429 && OVER_LIMIT.test(body))
    return { kind: "too-long", message: `The prompt is too long for the account's limit on ${name}: ${said}` }
  if (isOfRequest && FILTERED.test(body)) return { kind: "refusal", message: `A filter stopped ${name}: ${said}` }
  if (status === 401 || status === 403 || BAD_KEY.test(body))
    return fault(`Access to ${name} was refused: ${said} Check ${keyVariable ?? urlVariable}.`)
  if (status === 402 || NO_CREDIT.test(body))
    return fault(`The account for ${name} is out of credit: ${said} Check its billing.`)
  if (status === 404) {
    const advice = provider === "ollama" ? `Run "ollama pull ${model}"` : "Check the model's name"
    return fault(`The model ${name} was not found: ${said} ${advice}. If ${urlVariable} is set, check that too.`)
  }
  if (status < 400) return fault(`${url.origin} redirects, and a key follows no redirect. Correct ${urlVariable}.`)
  const isPassing = [408, 409, 429].includes(status) || status >= 500
  return {
    ...fault(`${name} could not be asked: ${said}${isPassing ? " Try again later." : ""}`),
    isPassing,
    retryAfter: retryAfter ?? RETRY_DELAY.exec(body)?.[1],
  }
}

export function unreachable({ name, provider, url, urlVariable }: Endpoint, reason: string): Setback {
  const advice = provider === "ollama" ? 'Start it with "ollama serve", or correct' : "Check the network, and"
  return {
    kind: "provider",
    message: `${name} could not be reached at ${url.origin}: ${reason}. ${advice} ${urlVariable}.`,
    isPassing: true,
  }
}

export const foreign = ({ name, url, urlVariable }: Endpoint): Setback => ({
  kind: "provider",
  message: `What ${url.origin} sent for ${name} is not in its provider's format. Check ${urlVariable}.`,
})
