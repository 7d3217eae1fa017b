import type { CDPSession } from "playwright"
import type { PageScript } from "../../schemas/frame.ts"
import hostSource from "./page/host.ts?script"
import type * as Host from "./page/host.ts"

type Argument = { value: unknown } | { objectId: string }

interface Evaluated {
  readonly result: { readonly value?: unknown; readonly objectId?: string }
  readonly exceptionDetails?: { readonly text: string; readonly exception?: { readonly description?: string } }
}

function resultOf({ result, exceptionDetails }: Evaluated): Evaluated["result"] {
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
  return result
}

/** An isolated world in one document: the page's DOM, without the page's scripts or its Content Security Policy. */
export class World {
  readonly #session: CDPSession
  readonly #contextId: number
  readonly #host: string
  readonly #scripts = new Map<string, Promise<number>>()

  private constructor(session: CDPSession, contextId: number, host: string) {
    this.#session = session
    this.#contextId = contextId
    this.#host = host
  }

  static async open(session: CDPSession, frameId: string): Promise<World> {
    const { executionContextId } = await session.send("Page.createIsolatedWorld", { frameId, worldName: "curbcut" })
    const host = await session.send("Runtime.evaluate", { expression: hostSource, contextId: executionContextId })
    return new World(session, executionContextId, resultOf(host).objectId as string)
  }

  async #run(functionDeclaration: string, given: Array<Argument>, returnByValue = true): Promise<Evaluated["result"]> {
    const options = { objectId: this.#host, functionDeclaration, arguments: given, returnByValue, awaitPromise: true }
    return resultOf(await this.#session.send("Runtime.callFunctionOn", options))
  }

  #invoke(name: keyof typeof Host, given: Array<Argument>, returnByValue?: boolean): Promise<Evaluated["result"]> {
    return this.#run(
      "function (name, ...given) { return this[name](...given) }",
      [{ value: name }, ...given],
      returnByValue,
    )
  }

  async host<Name extends keyof typeof Host>(
    name: Name,
    ...given: Parameters<(typeof Host)[Name]>
  ): Promise<Awaited<ReturnType<(typeof Host)[Name]>>> {
    const { value } = await this.#invoke(
      name,
      given.map((each) => ({ value: each })),
    )
    return value as Awaited<ReturnType<(typeof Host)[Name]>>
  }

  /**
   * Compiles a script once in this world. Its globals `window` and `document` are hidden, since in the keeper they
   * are not those of the audited page. Given an empty `window`, axe binds itself to each document that it is handed.
   */
  #define({ source }: PageScript<unknown>): Promise<number> {
    const index = this.#scripts.size
    const definition = `function (window = {}, document) { this.define(${index}, ${source}\n) }`
    const defined = this.#scripts.get(source) ?? this.#run(definition, []).then(() => index)
    this.#scripts.set(source, defined)
    return defined
  }

  async call(frameId: string, script: PageScript<unknown>, name: string, argument: unknown): Promise<unknown> {
    const json = await this.host("call", frameId, await this.#define(script), name, JSON.stringify(argument))
    return json === undefined ? undefined : JSON.parse(json)
  }

  /** The browser's own ids for an element, which hold in every world of its process. */
  async identify(index: number): Promise<{ backendNodeId: number; frameId?: string }> {
    const { objectId = "" } = await this.#invoke("element", [{ value: index }], false)
    const { node } = await this.#session.send("DOM.describeNode", { objectId })
    await this.#session.send("Runtime.releaseObject", { objectId })
    return node
  }

  /** Opens a closed shadow root to the scripts of this world. */
  async reveal(backendNodeId: number): Promise<void> {
    const { object } = await this.#session.send("DOM.resolveNode", {
      backendNodeId,
      executionContextId: this.#contextId,
    })
    await this.#invoke("reveal", [{ objectId: object.objectId as string }])
  }
}
