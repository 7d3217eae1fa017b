import { HELD_BACK } from "../../../schemas/frame.ts"
import { ANSWER, QUESTION, type Answers } from "./protocol.ts"

// Taken before the page's first script, which may replace any of them.
const { apply } = Reflect
const { stringify } = JSON
const { CustomEvent, Proxy } = globalThis
// oxlint-disable-next-line typescript/unbound-method -- both are called through `apply`
const { addEventListener, dispatchEvent } = EventTarget.prototype

export const now: () => number = performance.now.bind(performance)

export function listen(target: EventTarget, type: string, listener: (event: Event) => void): void {
  apply(addEventListener, target, [type, listener])
}

export function answer(target: EventTarget, answers: { [Name in keyof Answers]?: () => Answers[Name] }): void {
  listen(target, QUESTION, (event) => {
    const reply = answers[(event as CustomEvent<keyof Answers>).detail]
    if (reply) apply(dispatchEvent, target, [new CustomEvent(ANSWER, { detail: stringify(reply()) })])
  })
}

export function tellHeldBack(what: "tab" | "form"): void {
  apply(dispatchEvent, window, [new CustomEvent(HELD_BACK, { detail: what })])
}

type Around = (call: (parameters: Array<unknown>) => unknown, parameters: Array<unknown>, self: unknown) => unknown

/** Wraps a built-in method. A proxy keeps its name, length and `[native code]`, which libraries test for. */
export function intercept<Owner extends object>(owner: Owner, method: keyof Owner, around: Around): void {
  owner[method] = new Proxy(owner[method] as () => unknown, {
    apply: (native, self, parameters) => around((given) => apply(native, self, given), parameters, self),
  }) as Owner[keyof Owner]
}

/** Tells `seen` of each call of a built-in method, after the call. */
export function spy<Owner extends object>(
  owner: Owner,
  method: keyof Owner,
  seen: (parameters: Array<unknown>, self: unknown, result: unknown) => void,
): void {
  intercept(owner, method, (call, parameters, self) => {
    const result = call(parameters)
    seen(parameters, self, result)
    return result
  })
}

/** Tells `seen` of each read of a built-in property. */
export function spyOnGetter<Owner extends object>(owner: Owner, property: keyof Owner, seen: () => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, property) as PropertyDescriptor
  spy(descriptor, "get", seen)
  Object.defineProperty(owner, property, descriptor)
}

/** Tells `seen` of each new instance of a built-in class. */
export function spyOnNew(name: "WebSocket" | "EventSource" | "Worker", seen: (made: EventTarget) => void): void {
  const { construct } = Reflect
  const owner = globalThis as unknown as Record<string, new () => EventTarget>
  owner[name] = new Proxy(globalThis[name] as unknown as new () => EventTarget, {
    construct(native, parameters, subclass) {
      const made = construct(native, parameters, subclass) as EventTarget
      seen(made)
      return made
    },
  })
}
