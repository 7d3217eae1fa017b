import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, Parser } from "yaml"
import type { CST, ParsedNode, YAMLMap } from "yaml"
import type { Report } from "./problems.ts"
import { explainSyntax, startOf } from "./syntax.ts"
import { isMap as isMapValue, itemsOf, quote, type Place, type Value } from "./value.ts"

const DEEPEST = 64
const MOST_VALUES = 100_000
/** Long text counts as several values, or aliases could repeat it without bound. */
const CHARACTERS_PER_VALUE = 100
const TOO_MANY = "The recipe is too large: it holds more than 100,000 values, counting what each alias repeats."

// No tag gives more than JSON has. The library's own check for duplicate keys takes quadratic time.
const PLAIN_DATA = { schema: "core", resolveKnownTags: false, uniqueKeys: false }

type Locate = (offset: number) => Place

/** Ends the reading of a file whose rest cannot be trusted. */
class Unreadable extends Error {
  readonly place: Place

  constructor(message: string, place: Place) {
    super(message)
    this.place = place
  }
}

/** The one YAML document in `text`, or nothing if it has been reported as unreadable. */
export function parseYaml(text: string, file: string, report: Report): Value | undefined {
  const lines = text.split(/\r?\n/)
  const counter = new LineCounter()
  const locate: Locate = (offset) => {
    const { line, col } = counter.linePos(offset)
    return { file, line, column: col, source: lines[line - 1] ?? "" }
  }
  try {
    const documents = new Composer(PLAIN_DATA).compose(tokenize(text, counter, locate), true, text.length)
    const [document, ...others] = documents
    const fault = document?.errors[0] ?? document?.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED")
    if (document && fault) {
      const { message, place } = explainSyntax(fault, locate(startOf(fault, document)), lines)
      throw new Unreadable(message, place)
    }
    const second = others.find(({ contents }) => !isScalar(contents) || contents.value !== null)
    if (second) {
      const message = "A second YAML document starts here. A file holds one recipe: remove the ---, or split the file."
      throw new Unreadable(message, locate(second.range[0]))
    }
    return document?.contents ? convert(document.contents, locate, report) : { content: null }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
    report(error.message, error.place)
    return undefined
  }
}

/** Drives the parser by hand, to stop at a limit before the whole file is parsed. */
function* tokenize(text: string, counter: LineCounter, locate: Locate): Generator<CST.Token> {
  const parser = new Parser(counter.addNewLine)
  let items = 0
  counter.addNewLine(0)
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === "error") return
    }
    if (lexeme === "," || lexeme === "-") items++
    if (items > MOST_VALUES) throw new Unreadable(TOO_MANY, locate(parser.offset))
    if (parser.stack.length > DEEPEST) {
      throw new Unreadable(`The recipe is nested more than ${DEEPEST} levels deep. Flatten it.`, locate(parser.offset))
    }
  }
  yield* parser.end()
}

function convert(root: ParsedNode, locate: Locate, report: Report): Value {
  const anchors = new Map<string, { readonly value: Value; readonly size: number }>()
  let count = 0

  function visit(node: ParsedNode): Value {
    const place = locate(node.range[0])
    const before = count
    count += (isAlias(node) ? anchors.get(node.source)?.size : undefined) ?? 1
    if (isScalar(node)) count += Math.floor(node.source.length / CHARACTERS_PER_VALUE)
    if (count > MOST_VALUES) throw new Unreadable(TOO_MANY, place)
    const value = read(node, place)
    if (node.anchor) anchors.set(node.anchor, { value, size: count - before })
    return value
  }

  function read(node: ParsedNode, place: Place): Value {
    if (isMap(node)) return { content: readMap(node), place }
    if (isSeq(node)) return { content: node.items.map(visit), place }
    if (isAlias(node)) {
      const anchored = anchors.get(node.source)
      if (anchored) return anchored.value
      const written = quote(`*${node.source}`)
      report(`YAML reads a leading * as an alias, and no anchor before it has this name. Quote it: ${written}.`, place)
      return { content: null, place, broken: true }
    }
    const comment = node.value === null ? /^\s*(#[^\s#].*)/.exec(place.source.slice(place.column - 1))?.[1] : undefined
    return { content: node.value, place, comment: comment?.trim() }
  }

  function readMap({ items }: YAMLMap.Parsed): Map<string, Value> {
    const own = new Map<string, Value>()
    for (const { key, value: node } of items) {
      const keyPlace = locate(key.range[0])
      if (!isScalar(key)) throw new Unreadable("A key must be a plain name. If this is text, quote it.", keyPlace)
      const name = key.source
      const first = own.get(name)?.keyPlace
      if (first) report(`${quote(name)} is given twice, first on line ${first.line}. Keep one.`, keyPlace)
      own.set(name, { ...(node ? visit(node) : { content: null, place: keyPlace }), keyPlace })
    }
    // Merge keys: https://yaml.org/type/merge.html
    const merged = own.get("<<")
    const sources = merged && isMapValue(merged) ? [merged] : itemsOf(merged)
    if (sources.length === 0 || !sources.every(isMapValue)) return own
    own.delete("<<")
    return new Map([...sources.toReversed().flatMap(({ content }) => [...content]), ...own])
  }

  return visit(root)
}
