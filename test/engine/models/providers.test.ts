import * as Effect from "effect/Effect"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { replyOf, validatorOf } from "../../../engine/models/answer.ts"
import { endpointOf } from "../../../engine/models/providers.ts"
import { send } from "../../../engine/models/send.ts"
import * as model from "../../model-servers.ts"
import { serve } from "../../sites.ts"

// The client libraries are real. The servers are stand-ins on loopback.

const schema = {
  type: "object",
  properties: { colour: { enum: ["red", "blue"] }, note: { type: "string", maxLength: 10 } },
  required: ["colour"],
}
const question = { system: "Choose.", prompt: "Which colour?", schema, maxTokens: 100 }

async function serveReplies(...replies) {
  const server = await model.serveModels(({ index }) => replies[Math.min(index, replies.length - 1)])
  onTestFinished(server.stop)
  return server
}

function ask(provider, env, { signal, ...settings } = {}) {
  const name = `${provider}/org/tiny:1b`
  const sending = send(endpointOf(name, env), question, {
    timeout: 60_000,
    retries: 1,
    contextSize: 2048,
    env,
    ...settings,
  })
  const reading = Effect.match(sending, {
    onFailure: (fault) => ({ fault }),
    onSuccess: (completion) => ({ ...replyOf(name, completion, validatorOf(schema)), completion }),
  })
  return Effect.runPromise(reading, { signal })
}

const NOW = { headers: { "retry-after": "0" } }

describe.each(["anthropic", "openai", "gemini", "ollama", "compatible"])("%s", (provider) => {
  test("gives a validated answer, with the provider's counts", async () => {
    const { env, calls } = await serveReplies({ colour: "red", note: null })
    const { answer, completion } = await ask(provider, env)
    expect(answer).toEqual({ colour: "red" })
    expect(completion).toMatchObject({ inputTokens: calls[0].tokens, outputTokens: 7 })
    expect(calls).toMatchObject([{ model: "org/tiny:1b", system: "Choose.", prompt: "Which colour?" }])
    expect(calls[0].schema).toMatchObject({ additionalProperties: false, properties: { colour: { type: "string" } } })
    expect(JSON.stringify(calls[0].schema)).not.toContain("maxLength")
  })

  test("is sent its own key, and nothing of another provider's", async () => {
    const { env, calls } = await serveReplies({ colour: "red" })
    const others = {
      ANTHROPIC_AUTH_TOKEN: "key-for-token",
      OPENAI_ADMIN_KEY: "key-for-admin",
      OPENAI_ORG_ID: "key-for-openai",
      OPENAI_CUSTOM_HEADERS: "x-gateway: key-for-openai",
      ANTHROPIC_CUSTOM_HEADERS: "x-gateway: key-for-anthropic",
      OLLAMA_API_KEY: "key-for-cloud",
    }
    for (const [name, value] of Object.entries({ ...env, ...others })) vi.stubEnv(name, value)
    onTestFinished(() => void vi.unstubAllEnvs())
    await ask(provider, process.env)
    const keys = new Set(JSON.stringify(calls[0].headers).match(/key-for-\w+/g))
    expect([...keys]).toEqual(provider === "ollama" ? [] : [`key-for-${provider}`])
  })

  test.each([
    ["prose", model.rawText("Red, I think."), "nonsense", /is not JSON: "Red, I think\."/],
    ["an empty answer", model.rawText(""), "nonsense", /is empty/],
    ["a wrong shape", { colour: "green" }, "nonsense", /answer\/colour/],
    ["a limit that the provider was not sent", { colour: "red", note: "far too long a note" }, "nonsense", /note/],
    ["a cut-off answer", model.cutOff(), "cut-off", /cut off/],
    ["a long prompt", model.tooLong(), "too-long", /larger context/],
    ["a missing model", model.noSuchModel(), "provider", /was not found/],
    ["a wrong key", model.httpError(401), "provider", /refused.* Check [A-Z_]+\.$/],
    ["an empty account", model.httpError(429, { message: "insufficient_quota" }), "provider", /out of credit/],
    [
      "a request over a minute's limit",
      model.httpError(429, { message: "Request too large for x" }),
      "too-long",
      /account's limit/,
    ],
    [
      "a long wait in the body",
      model.rawReply(429, '[{"error":{"details":[{"retryDelay": "3600s"}]}}]'),
      "provider",
      /a wait of 1h/,
    ],
    ["a long wait", model.httpError(429, { headers: { "retry-after": "3600" } }), "provider", /a wait of 1h/],
    ["a page in place of an answer", model.rawReply(200, "<html>"), "provider", /not in its provider's format/],
    ["an empty object", model.rawReply(200, "{}"), "provider", /not in its provider's format/],
  ])("tells of %s, and does not ask again", async (_, reply, kind, message) => {
    const { env, calls } = await serveReplies(reply)
    expect((await ask(provider, env)).fault).toEqual({ kind, message: expect.stringMatching(message) })
    expect(calls).toHaveLength(1)
  })

  test("retries a passing fault as often as it is told to, and prints nothing", async () => {
    const log = vi.spyOn(console, "log")
    onTestFinished(() => log.mockRestore())
    const gateway = model.rawReply(502, "Bad gateway", { "content-type": "text/plain", ...NOW.headers })
    const { env, calls } = await serveReplies(model.httpError(429, NOW), model.httpError(529, NOW), gateway)
    expect((await ask(provider, env, { retries: 3 })).fault.message).toMatch(/answered 502, "Bad gateway"/)
    expect(calls).toHaveLength(4)
    expect(log).not.toHaveBeenCalled()
  })

  test("cancels its request when it is interrupted", async () => {
    const { env, calls } = await serveReplies(model.silence())
    const stop = new AbortController()
    const asking = ask(provider, env, { signal: stop.signal }).catch(() => "interrupted")
    await expect.poll(() => calls.length, { timeout: 20_000 }).toBe(1)
    stop.abort()
    expect(await asking).toBe("interrupted")
    await expect.poll(() => calls[0].isClosed, { timeout: 20_000 }).toBe(true)
  })

  test("follows no redirect", async () => {
    const elsewhere = await serve({})
    const { env } = await serveReplies(model.rawReply(307, "", { location: elsewhere.origin }))
    expect((await ask(provider, env)).fault.message).toMatch(/redirects/)
    expect(elsewhere.requests).toEqual([])
  })
})

test.each(["anthropic", "openai"])("a refusal by %s is told apart", async (provider) => {
  const { env } = await serveReplies(model.refusal())
  expect((await ask(provider, env)).fault).toEqual({ kind: "refusal", message: expect.stringMatching(/cannot help/) })
})

test("Retry-After is waited for, and a dropped connection is tried again", async () => {
  const busy = model.httpError(503, { headers: { "retry-after": "2" } })
  const { env, calls } = await serveReplies(model.hangUp(), busy, { colour: "blue" })
  expect((await ask("ollama", env, { retries: 2 })).answer).toEqual({ colour: "blue" })
  expect(calls[2].time - calls[1].time).toBeGreaterThan(1900)
})

test("a silent provider times out, and is not asked twice", async () => {
  const { env, calls } = await serveReplies(model.silence())
  expect((await ask("ollama", env, { timeout: 300 })).fault.message).toMatch(/within 300ms.*models\.timeout/)
  expect(calls.length).toBeLessThan(2)
})

test("a server that is not running is named, with how to start it", async () => {
  const { env, origin, stop } = await serveReplies({})
  stop()
  const { fault } = await ask("ollama", env, { retries: 0 })
  expect(fault.message).toContain(`at ${origin}: connect ECONNREFUSED`)
  expect(fault.message).toContain("ollama serve")
})

test("a key that a provider quotes stays out of the message", async () => {
  const { env } = await serveReplies(model.httpError(401, { message: "Incorrect API key: key-for-openai" }))
  expect((await ask("openai", env)).fault.message).toContain("Incorrect API key: ${OPENAI_API_KEY}")
})

test("Ollama is told the size of the context, and not to cut the prompt", async () => {
  const { env, calls } = await serveReplies(model.rawText('```json\n{"colour":"red"}\n```'))
  expect((await ask("ollama", env)).answer).toEqual({ colour: "red" })
  expect(calls[0].body).toMatchObject({ truncate: false, options: { num_ctx: 2048, num_predict: 100 } })
})

test("OpenAI's strict mode gets every property as required, and an optional one as nullable", async () => {
  const { env, calls } = await serveReplies({ colour: "red" })
  await ask("openai", env)
  expect(calls[0].schema.required).toEqual(["colour", "note"])
  expect(calls[0].schema.properties.note).toEqual({ anyOf: [{ type: "string" }, { type: "null" }] })
})

test("a compatible endpoint with no key of its own is sent none", async () => {
  const { env, calls } = await serveReplies({ colour: "red" })
  await ask("compatible", { ...env, COMPATIBLE_API_KEY: undefined })
  expect(calls[0].headers).not.toHaveProperty("authorization")
})

test("a company's proxy carries the request to another machine", async () => {
  // The stand-in answers a request for any host, as a forward proxy would.
  const { origin, calls } = await serveReplies({ colour: "red" })
  const { answer } = await ask("ollama", { OLLAMA_HOST: "models.invalid", HTTP_PROXY: origin })
  expect(answer).toEqual({ colour: "red" })
  expect(calls[0].path).toBe("http://models.invalid:11434/api/chat")
})

test.each([
  [undefined, "http://127.0.0.1:11434/"],
  [":8080", "http://127.0.0.1:8080/"],
  [" gpu-box\r\n", "http://gpu-box:11434/"],
  ["[::1]:9", "http://[::1]:9/"],
  ["https://example.com/ollama", "https://example.com/ollama"],
])("OLLAMA_HOST=%j means %s", (host, url) => {
  expect(endpointOf("ollama/qwen3", { OLLAMA_HOST: host }).url.href).toBe(url)
})

test.each([
  ["qwen3", {}, /Write it as provider\/model/],
  ["constructor/x", {}, /The providers are anthropic, openai/],
  ["anthropic/x", { ANTHROPIC_API_KEY: " ", OPENAI_API_KEY: "k" }, /ANTHROPIC_API_KEY is not set/],
  ["gemini/x", { OPENAI_API_KEY: "k" }, /GEMINI_API_KEY is not set/],
  ["openai/x", { OPENAI_API_KEY: "two words" }, /^OPENAI_API_KEY holds a space/],
  ["compatible/x", {}, /COMPATIBLE_BASE_URL is not set/],
  ["compatible/x", { COMPATIBLE_BASE_URL: "http://me:pw@example.com" }, /no user, password or query\.$/],
])("%s is refused with %j", (name, env, message) => {
  expect(() => endpointOf(name, env)).toThrow(message)
})
