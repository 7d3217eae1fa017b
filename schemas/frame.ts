// How a step runs code inside a page, out of reach of the page's own scripts and of its Content Security Policy.

/** Stands for an element outside the page, until the view ends. */
export interface ElementRef {
  readonly frame: string
  readonly index: number
}

export interface NewTimer {
  /** The same for each timer with one callback and delay. */
  readonly kind: number
  /** In milliseconds. */
  readonly dueIn: number
}

/** An event on a page's window, when it has been kept from opening a tab or sending a form. Its detail says which. */
export const HELD_BACK = "curbcut:held-back"

/**
 * The first argument of code that runs in a page. Use these, not the globals of the same names: a script is compiled
 * once and then serves page after page. Closed shadow roots are open here.
 */
export interface PageScope {
  readonly window: Window & typeof globalThis
  readonly document: Document
  readonly ref: (element: Element) => ElementRef
  readonly element: (ref: ElementRef) => Element
  /** The ARIA properties that a custom element has set through `ElementInternals`, such as `role` and `ariaLabel`. */
  readonly internals: (element: Element) => Readonly<Record<string, string>> | undefined
  /**
   * The elements to which the page's scripts have given a handler of their own, for each gesture. For `key` and
   * `focus`, the root element stands for the document and the window too.
   */
  readonly handlers: () => Readonly<Record<"click" | "hover" | "key" | "focus", ReadonlySet<Element>>>
  /** The timers that the page has set since this was last called, and that are due within a second. */
  readonly newTimers: () => ReadonlyArray<NewTimer>
  /** If a timer that runs at least every two seconds has changed text and is set again, its pause in milliseconds. */
  readonly textPeriod: () => number | undefined
  /** A selector that matches the element alone, as in the results. */
  readonly selector: (element: Element) => string
  /** What an element has in common with its copies on other pages and in other rows. */
  readonly component: (element: Element) => string
  /** An id or class without the part that a tool made up, and with numbers made alike. Undefined if nothing is left. */
  readonly stem: (name: string) => string | undefined
}

/** Its argument and its result travel as JSON. */
export type PageFunction<Argument, Result> = (scope: PageScope, argument: Argument) => Result

/** JavaScript source: one expression, whose value is an object of page functions. */
export interface PageScript<Exports> {
  readonly source: string
  /** Carries the type alone. */
  readonly exports?: Exports
}

type ArgumentOf<F> = F extends (scope: PageScope, ...rest: infer Rest) => unknown ? Rest : never
type ResultOf<F> = F extends (...parameters: never[]) => infer Result ? Awaited<Result> : never

/** One document: the page itself, or a frame in it. */
export interface Frame {
  readonly url: string
  /** Runs a self-contained function. */
  evaluate<Result, Argument = undefined>(
    pageFunction: PageFunction<Argument, Result>,
    argument?: Argument,
  ): Promise<Awaited<Result>>
  /** Runs one function of a larger script. */
  call<Exports, Name extends keyof Exports & string>(
    script: PageScript<Exports>,
    name: Name,
    ...argument: ArgumentOf<Exports[Name]>
  ): Promise<ResultOf<Exports[Name]>>
  /** The document in an `iframe`, `frame`, `object` or `embed`. Rejects, with the reason, if it did not load. */
  enter(owner: ElementRef): Promise<Frame>
}
