import type { ElementHandle } from "playwright"
import type { Persona } from "../../schemas/persona/definition.ts"
import { describeTarget, type Target } from "../../schemas/target.ts"
import { names } from "./naming.ts"
import type { Context } from "./options.ts"
import { Refusal } from "./refusal.ts"

interface Secret {
  readonly name: string
  readonly value: string
  readonly into?: Target
}

/** A persona's secrets. The model has their placeholders, and each goes into its own field and nowhere else. */
export class Wallet {
  readonly #context: Context
  readonly #byPlaceholder = new Map<string, Secret>()
  #isGuarding = false
  /** How many requests were stopped for holding a secret in their address. */
  stopped = 0

  constructor({ secrets = {} }: Persona, context: Context) {
    this.#context = context
    for (const [name, given] of Object.entries(secrets)) {
      const secret = { name, ...(typeof given === "string" ? { value: given } : given) }
      this.#byPlaceholder.set(context.keepSecret(secret.value, name), secret)
    }
  }

  /** As the model is told of them. */
  get listing(): Array<string> {
    return [...this.#byPlaceholder].map(([placeholder, { name }]) => `${placeholder} (${name})`)
  }

  /** A value that is too short to be looked for in any text is still hidden where it is all of one. */
  readonly conceal = (text: string): string =>
    this.#byPlaceholder.entries().find(([, { value }]) => value === text)?.[0] ?? this.#context.conceal(text)

  /** A form that is sent by GET puts its fields in the address, and from there they reach logs. */
  async #guardAddresses(): Promise<void> {
    if (this.#isGuarding) return
    this.#isGuarding = true
    const values = new Set(this.#byPlaceholder.values().map(({ value }) => value))
    await this.#context.page.route(
      (url) => [...url.searchParams.values()].some((value) => values.has(value)),
      (route) => {
        this.stopped++
        return route.abort("aborted").catch(() => {})
      },
    )
  }

  /** The secret that a text stands for, if it stands for one. Throws a `Refusal` if the field is not its own. */
  async reveal(text: string, field: ElementHandle): Promise<string | undefined> {
    if (!text.includes("${")) return undefined
    const secret = this.#byPlaceholder.get(text.trim())
    if (!secret)
      throw new Refusal("Only a placeholder of the persona's own `secrets` can be typed, and only by itself.")
    const { page, site } = this.#context
    const { value, into } = secret
    const isOnSite = URL.parse((await field.ownerFrame())?.url() ?? "")?.origin === site.origin
    const belongs = into
      ? await names(page, into, field)
      : isOnSite && (await field.evaluate((own: Element) => own.matches("input[type=password]")))
    if (!belongs) {
      const home = into ? describeTarget(into) : "a password field of the site"
      throw new Refusal(`${text.trim()} may be typed only into ${home}.`)
    }
    await this.#guardAddresses()
    return value
  }
}
