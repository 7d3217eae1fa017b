import path from "node:path"
import Handlebars from "handlebars"
import type { Results } from "../schemas/results.ts"
import { indexViews, ofKind } from "./digest/defects.ts"
import { shortfallsOf } from "./digest/shortfalls.ts"
import { headlineOf } from "./digest/verdict.ts"
import { cell } from "./text/cell.ts"
import { prose } from "./text/markdown.ts"
import { markupText } from "./text/markup.ts"
import { plainLine } from "./text/plain.ts"

// A user's own Handlebars template. Handlebars escapes for HTML alone, so each {{value}} is rewritten to pass through
// the escape that suits the output: https://github.com/handlebars-lang/handlebars.js/blob/master/docs/compiler-api.md

type Escape = (text: string) => string
type Helper = (...parameters: Array<never>) => unknown

const stringContent: Escape = (text) => JSON.stringify(plainLine(text)).slice(1, -1)

const ESCAPES: ReadonlyArray<readonly [extensions: RegExp, escape: Escape]> = [
  [/^\.(html?|xhtml|xml|svg|rss|atom)$/i, markupText],
  [/^\.(md|markdown)$/i, prose],
  [/^\.[ct]sv$/i, cell],
  [/^\.(jsonl?|ndjson|sarif|ya?ml|[cm]?[jt]s)$/i, stringContent],
]

const BLOCKS = ["each", "if", "unless", "with"]

function helpersOf(results: Results | undefined, escape: Escape): Record<string, Helper> {
  const viewOf = results && indexViews(results)
  return {
    ...Object.fromEntries([...BLOCKS, "lookup"].map((name) => [name, Handlebars.helpers[name] as Helper])),
    escaped: (value: string | undefined) => escape(String(value ?? "")),
    eq: (a: unknown, b: unknown) => a === b,
    join(list: unknown = [], separator: unknown) {
      if (!Array.isArray(list)) throw new Error("join takes a list, and then a separator if it is not a comma")
      return list.join(typeof separator === "string" ? separator : ", ")
    },
    // With no `<`, it is also safe in a script element.
    json: (value: unknown) => JSON.stringify(value ?? null).replaceAll("<", "\\u003c"),
    viewOf: (id: string) => viewOf?.(id),
  }
}

class Escaping extends Handlebars.Visitor {
  private readonly partials = new Set<string>()

  override MustacheStatement(mustache: hbs.AST.MustacheStatement): void {
    const { path: name, params, hash, loc, escaped } = mustache
    if (!escaped) return
    const value = params.length > 0 || hash ? { type: "SubExpression", path: name, params, hash, loc } : name
    const helper = { type: "PathExpression", data: false, depth: 0, parts: ["escaped"], original: "escaped", loc }
    Object.assign(mustache, { path: helper, params: [value], hash: undefined, escaped: false })
  }

  override DecoratorBlock(block: hbs.AST.DecoratorBlock): void {
    this.partials.add(String((block.params[0] as hbs.AST.StringLiteral | undefined)?.value))
    super.DecoratorBlock(block)
  }

  /** Left to Handlebars, a missing partial would be found only after the audit, and with no line. */
  override PartialStatement(partial: hbs.AST.PartialStatement): void {
    const name = "original" in partial.name ? partial.name.original : "@"
    if (name.startsWith("@") || this.partials.has(name)) return
    throw new Handlebars.Exception(`There is no partial "${name}". Define it above with {{#*inline}}`, partial)
  }
}

/** Handlebars gives the line in one of three ways, and some of its messages span several lines. */
function explained(thrown: unknown, name: string, known: ReadonlyArray<string>): Error {
  const { message, lineNumber } = thrown as Handlebars.Exception
  const line = (lineNumber as number | undefined) ?? /error on line (\d+)/.exec(message)?.[1]
  const [, helper] = /used the unknown helper (\S+)/.exec(message) ?? []
  const cause = helper
    ? `There is no helper "${helper}". Use one of: ${known.filter((each) => each !== "escaped").join(", ")}`
    : message.replace(/^\w+ error on line \d+[:.]\s*/, "").replace(/\n-*\^|\s-\s\d+:\d+$/g, "")
  return new Error(`${name}${line === undefined ? "" : `:${line}`}: ${cause.replace(/\s+/g, " ")}`, { cause: thrown })
}

/** Handlebars passes a helper its place last. */
const located = (helper: Helper): Handlebars.HelperDelegate =>
  function (this: unknown, ...parameters: Array<unknown>): unknown {
    try {
      return helper.apply(this, parameters as Array<never>)
    } catch (thrown) {
      const error = thrown as Handlebars.Exception
      error.lineNumber ??= (parameters.at(-1) as hbs.AST.Node).loc.start.line
      throw error
    }
  }

export interface Template {
  /** As errors should name it. */
  readonly name: string
  readonly text: string
  /** The file to be written, whose extension decides how values are escaped. */
  readonly file: string
}

/** Throws at once for a fault that does not depend on the results. */
export function compileTemplate({ name, text, file }: Template): (results: Results) => string {
  const escape = ESCAPES.find(([extensions]) => extensions.test(path.extname(file)))?.[1] ?? plainLine
  const known = Object.keys(helpersOf(undefined, escape))
  const options = { knownHelpersOnly: true, knownHelpers: Object.fromEntries(known.map((each) => [each, true])) }
  function attempt<A>(act: () => A): A {
    try {
      return act()
    } catch (thrown) {
      throw explained(thrown, name, known)
    }
  }
  function parse(): hbs.AST.Program {
    const program = Handlebars.parseWithoutProcessing(text)
    new Escaping().accept(program)
    return program
  }

  attempt(() => Handlebars.precompile(parse(), options))
  return (results) => {
    const model = {
      ...results,
      verdict: headlineOf(results),
      violations: ofKind(results, "violation"),
      reviews: ofKind(results, "review"),
      shortfalls: shortfallsOf(results),
    }
    const helpers = Object.entries(helpersOf(results, escape)).map(([key, helper]) => [key, located(helper)] as const)
    return attempt(() => Handlebars.compile(parse(), options)(model, { helpers: Object.fromEntries(helpers) }))
  }
}
