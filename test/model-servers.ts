import { once } from "node:events"
import http from "node:http"
import { json } from "node:stream/consumers"

// No trained model runs in the tests. This stands in for the providers: it speaks their wire formats to the real
// client libraries, and a script takes the model's place.

class Special {
  constructor(fields) {
    Object.assign(this, fields)
  }
}

// What a script may return in place of an answer.
export const rawText = (text) => new Special({ text })
export const refusal = () => new Special({ stop: "refusal", text: "I cannot help with that." })
export const cutOff = () => new Special({ stop: "length", text: '{"unfinis' })
export const tooLong = () => new Special({ status: 400, cause: "tooLong" })
export const noSuchModel = () => new Special({ status: 404, cause: "noSuchModel" })
export const httpError = (status, { message = "Something broke", headers = {}, code } = {}) =>
  new Special({ status, message, headers, code })
/** A reply in no provider's format, such as a proxy's page. */
export const rawReply = (status, body, headers = {}) => new Special({ raw: { status, body, headers } })
export const silence = () => new Special({ isSilent: true })
export const hangUp = () => new Special({ isDropped: true })

const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text).join(""))
const said = ({ messages }, role) => textOf(messages.find((message) => message.role === role)?.content ?? "")

const FORMATS = {
  anthropic: {
    path: "/v1/messages",
    read: (body) => ({ system: textOf(body.system ?? ""), schema: body.output_config?.format?.schema }),
    answer: (model, { text, stop }, { input, output }) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: [{ type: "text", text }],
      stop_reason: { refusal: "refusal", length: "max_tokens" }[stop] ?? "end_turn",
      usage: { input_tokens: input, output_tokens: output },
    }),
    error: (message, code = "invalid_request_error") => ({ type: "error", error: { type: code, message } }),
    tooLong: () => ["prompt is too long: 250000 tokens > 200000 maximum"],
    noSuchModel: (model) => [`model: ${model}`, "not_found_error"],
  },
  ollama: {
    path: "/api/chat",
    read: (body) => ({ system: said(body, "system"), schema: body.format }),
    answer: (model, { text, stop }, { input, output }) => ({
      model,
      message: { role: "assistant", content: text },
      done: true,
      done_reason: stop === "length" ? "length" : "stop",
      prompt_eval_count: input,
      eval_count: output,
    }),
    error: (message) => ({ error: message }),
    tooLong: () => ["the input length exceeds the context length"],
    noSuchModel: (model) => [`model '${model}' not found`],
  },
  openai: {
    path: "/chat/completions",
    read: (body) => ({ system: said(body, "system"), schema: body.response_format?.json_schema?.schema }),
    answer: (model, { text, stop }, { input, output }) => ({
      id: "chatcmpl-1",
      object: "chat.completion",
      model,
      choices: [
        {
          index: 0,
          message: {
            role: "assistant",
            ...(stop === "refusal" ? { content: null, refusal: text } : { content: text }),
          },
          finish_reason: stop === "length" ? "length" : "stop",
        },
      ],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    }),
    error: (message, code = null) => ({ error: { message, type: "invalid_request_error", param: null, code } }),
    tooLong: () => ["This model's maximum context length is 128000 tokens.", "context_length_exceeded"],
    noSuchModel: (model) => [
      `The model \`${model}\` does not exist or you do not have access to it.`,
      "model_not_found",
    ],
  },
}

/** The stand-in counts four characters as a token. */
const tokensIn = (text) => Math.ceil(text.length / 4)

function replyTo(call, given) {
  const format = FORMATS[call.format]
  const special = given instanceof Special ? given : { text: JSON.stringify(given) }
  if (special.raw) return special.raw
  if (special.status) {
    const fault = special.cause ? format[special.cause](call.model) : [special.message, special.code]
    return { status: special.status, headers: special.headers, body: JSON.stringify(format.error(...fault)) }
  }
  const usage = { input: call.tokens, output: tokensIn(special.text) }
  return { status: 200, body: JSON.stringify(format.answer(call.model, special, usage)) }
}

/**
 * One loopback server for every provider, until `stop`. `script` is given each call, as `{ format, model, system,
 * prompt, schema, tokens, index, path, headers, body }`, and returns the answer as data, or one of the values above.
 * `calls` has them all. `env` points every provider here, each with a key of its own.
 */
export async function serveModels(script) {
  const calls = []
  const answer = async (request, response) => {
    const format = Object.keys(FORMATS).find((name) => request.url.endsWith(FORMATS[name].path))
    if (!format) return void response.writeHead(404).end()
    const body = await json(request)
    const asked = { ...FORMATS[format].read(body), prompt: said(body, "user") }
    const sent = { path: request.url, headers: request.headers, body, time: performance.now() }
    const tokens = tokensIn(asked.system + asked.prompt)
    const call = { format, model: body.model, ...asked, tokens, index: calls.length, ...sent }
    calls.push(call)
    response.on("close", () => (call.isClosed = true))
    const given = await script(call)
    if (given?.isSilent) return
    if (given?.isDropped) return void request.socket.destroy()
    const reply = replyTo(call, given)
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers }).end(reply.body)
  }
  const server = http.createServer((request, response) => void answer(request, response))
  await once(server.listen(0, "127.0.0.1"), "listening")
  const origin = `http://127.0.0.1:${server.address().port}`
  const env = {
    ANTHROPIC_BASE_URL: `${origin}/anthropic`,
    ANTHROPIC_API_KEY: "key-for-anthropic",
    OPENAI_BASE_URL: `${origin}/openai`,
    OPENAI_API_KEY: "key-for-openai",
    GEMINI_BASE_URL: `${origin}/gemini`,
    GEMINI_API_KEY: "key-for-gemini",
    COMPATIBLE_BASE_URL: `${origin}/compatible`,
    COMPATIBLE_API_KEY: "key-for-compatible",
    OLLAMA_HOST: origin,
  }
  return { origin, env, calls, stop: () => server.close().closeAllConnections() }
}
