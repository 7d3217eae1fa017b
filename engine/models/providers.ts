import { isWeb } from "../../schemas/web.ts"
import type { Environment } from "../recipe/variables.ts"
import type { Client } from "./client.ts"

interface Provider {
  /** The variables that hold its address and its key. A recipe cannot set either, so it cannot send a key elsewhere. */
  readonly urlVariable: string
  readonly keyVariable?: string
  readonly url?: string
  readonly needsKey?: boolean
  readonly load: () => Promise<Client>
}

const compatible = async (): Promise<Client> => (await import("./openai.ts")).askCompatible

const PROVIDERS: ReadonlyMap<string, Provider> = new Map(
  Object.entries<Provider>({
    anthropic: {
      urlVariable: "ANTHROPIC_BASE_URL",
      keyVariable: "ANTHROPIC_API_KEY",
      url: "https://api.anthropic.com",
      needsKey: true,
      load: async () => (await import("./anthropic.ts")).askAnthropic,
    },
    openai: {
      urlVariable: "OPENAI_BASE_URL",
      keyVariable: "OPENAI_API_KEY",
      url: "https://api.openai.com/v1",
      needsKey: true,
      load: async () => (await import("./openai.ts")).askOpenAi,
    },
    gemini: {
      urlVariable: "GEMINI_BASE_URL",
      keyVariable: "GEMINI_API_KEY",
      url: "https://generativelanguage.googleapis.com/v1beta/openai",
      needsKey: true,
      load: compatible,
    },
    ollama: {
      urlVariable: "OLLAMA_HOST",
      url: "127.0.0.1",
      load: async () => (await import("./ollama.ts")).askOllama,
    },
    compatible: { urlVariable: "COMPATIBLE_BASE_URL", keyVariable: "COMPATIBLE_API_KEY", load: compatible },
  }),
)

/** Where a model is asked, and with which key. */
export interface Endpoint extends Pick<Provider, "urlVariable" | "keyVariable" | "load"> {
  /** As `provider/model`. */
  readonly name: string
  readonly provider: string
  readonly model: string
  readonly url: URL
  readonly key?: string
}

/** As Ollama's own command reads OLLAMA_HOST: without a scheme it is http, on port 11434 unless it names another. */
function ollamaAddress(host: string): string {
  if (host.includes("://")) return host
  const [, name, port = ":11434", path] = /^(.*?)(:\d+)?(\/.*)?$/.exec(host) ?? []
  return `http://${name || "127.0.0.1"}${port}${path ?? ""}`
}

function addressOf(provider: string, { urlVariable, url: usual }: Provider, env: Environment): URL {
  const given = env[urlVariable]?.trim() || usual
  if (given === undefined)
    throw new Error(`${urlVariable} is not set. Set it to the endpoint's address, such as http://localhost:8000/v1.`)
  const url = URL.parse(provider === "ollama" ? ollamaAddress(given) : given)
  // The value is not quoted, since it may hold a password.
  if (url === null || !isWeb(url) || url.username + url.password + url.search !== "")
    throw new Error(`${urlVariable} must be an http or https address with no user, password or query.`)
  return url
}

function keyOf(name: string, { keyVariable, needsKey }: Provider, env: Environment): string | undefined {
  const key = (keyVariable && env[keyVariable]?.trim()) || undefined
  if (needsKey && key === undefined)
    throw new Error(`The model ${name} needs a key, and ${keyVariable} is not set. Set it in the environment.`)
  if (key !== undefined && !/^[!-~]+$/.test(key))
    throw new Error(`${keyVariable} holds a space or a character that no key has. Copy the key again.`)
  return key
}

/** Throws a sentence for a name that is no `provider/model`. */
export function providerOf(name: string): Provider & Pick<Endpoint, "name" | "provider" | "model"> {
  const [, provider = "", model = ""] = /^([^/]+)\/(\S+)$/.exec(name) ?? []
  const known = PROVIDERS.get(provider)
  if (!known) {
    throw new Error(
      `${JSON.stringify(name)} names no model. Write it as provider/model, such as ollama/qwen3. The providers are ${[...PROVIDERS.keys()].join(", ")}.`,
    )
  }
  return { ...known, name, provider, model }
}

/** Throws also for a provider that the environment does not set up. */
export function endpointOf(name: string, env: Environment): Endpoint {
  const known = providerOf(name)
  return { ...known, url: addressOf(known.provider, known, env), key: keyOf(name, known, env) }
}
