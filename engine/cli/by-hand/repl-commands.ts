import path from "node:path"
import { counted } from "../../../schemas/count.ts"
import { outlineOf } from "../../../schemas/reading.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import { OUTLINE_KINDS } from "../../../schemas/vocabulary.ts"
import { messageOf } from "../../errors.ts"
import { writeWhole } from "../../files.ts"
import { shortPath } from "../../paths.ts"
import { suggest } from "../../recipe/suggest.ts"
import { columns } from "../terminal.ts"
import type { Desk } from "./desk.ts"
import { activate, begin, find, go, press, type } from "./moves.ts"
import { screenshotOf } from "./screenshot.ts"

export interface ReplCommand {
  readonly name: string
  readonly alias?: string
  /** What follows the name. A part in square brackets may be left out. */
  readonly takes?: string
  readonly description: string
  /** The words that may follow, for completion. */
  readonly words?: ReadonlyArray<string>
  /** What follows may be a password. It is taken as it is spelt, and kept nowhere. */
  readonly isPrivate?: boolean
  readonly run?: (desk: Desk, rest: string) => void | Promise<void>
}

async function info(desk: Desk): Promise<void> {
  await desk.catchUp()
  const { seat, virtual, live } = desk.sitting
  const { title, address, language } = await desk.within(async () => {
    if (live) await virtual.refresh()
    return seat.frame.evaluate(({ document, window }) => ({
      title: document.title,
      address: window.location.href,
      language: document.documentElement.lang,
    }))
  })
  const outline = outlineOf(virtual.stops)
  const counts = OUTLINE_KINDS.map((kind) => counted(outline.filter((entry) => entry.kind === kind).length, kind))
  const rows = [
    ["Title", title || "(none)"],
    ["Address", address],
    ["Language", language || "(not given)"],
    ["Device", seat.view.device],
    ["Holds", counts.join(", ")],
    ["Reader", desk.reader.name],
    ...(live ? [] : [["Cursor", virtual.current?.text ?? "(on no element)"]]),
  ]
  desk.show(columns(rows.map((row) => row.map((cell) => oneLine(desk.redact(cell))))))
}

async function screenshot(desk: Desk, rest: string): Promise<void> {
  const file = path.resolve(rest.replace(/^element\s+/, ""))
  await desk.catchUp()
  const { seat, virtual, live } = desk.sitting
  const isOfElement = /^element\s/.test(rest)
  const element = isOfElement && !live ? virtual.current?.element : undefined
  if (isOfElement && !element) throw new Error("Move the virtual reader to an element first.")
  const bytes = await desk.within(() => screenshotOf(seat, file, element))
  await writeWhole(file, bytes).catch((cause: unknown) => {
    throw new Error(`Could not write ${file}: ${messageOf(cause)}. Check the path.`, { cause })
  })
  desk.show(`Wrote ${shortPath(file)}.`)
}

function reader(desk: Desk, rest: string): Promise<void> {
  const [verb, name] = rest.toLowerCase().split(/\s+/)
  if (verb === "start") return desk.startReader({ name })
  if (verb === "stop") return desk.stopReader()
  throw new Error('Write "reader start", "reader start NAME" or "reader stop".')
}

function accept(desk: Desk): Promise<void> {
  desk.sitting.seat.accept()
  return desk.catchUp()
}

function tellAgain(desk: Desk, lines: ReadonlyArray<string>): void {
  if (lines.length === 0) throw new Error("Nothing has been said yet.")
  for (const line of lines) desk.show(line)
}

function help(desk: Desk): void {
  const rows = COMMANDS.map(({ name, alias, takes, description }) => [
    [alias ? `${name}, ${alias}` : name, takes].filter(Boolean).join(" "),
    description,
  ])
  desk.show(columns(rows))
}

const MOVE = { takes: "[N|KIND]", words: OUTLINE_KINDS }

/** The one with no `run` ends the repl. */
export const COMMANDS: ReadonlyArray<ReplCommand> = [
  {
    name: "open",
    takes: "URL",
    description: "Open an address, a file or a path of the site",
    run: (desk, url) => desk.open(url),
  },
  {
    name: "next",
    alias: "n",
    ...MOVE,
    description: "Read on, or jump to a heading, landmark, link or field",
    run: (desk, how) => go(desk, "forward", how),
  },
  {
    name: "previous",
    alias: "p",
    ...MOVE,
    description: "The same, backward",
    run: (desk, how) => go(desk, "backward", how),
  },
  { name: "top", description: "Go to the first phrase", run: (desk) => begin(desk, "forward") },
  { name: "bottom", description: "Go to the last phrase", run: (desk) => begin(desk, "backward") },
  { name: "find", takes: "TEXT", description: "Go to the next phrase that holds the text", run: find },
  { name: "activate", alias: "a", description: "Click the element at the cursor", run: activate },
  {
    name: "type",
    takes: "[TEXT]",
    description: "Fill the field at the cursor. Alone, asks for hidden text",
    isPrivate: true,
    run: type,
  },
  {
    name: "press",
    takes: "KEY",
    description: "Press a key where the focus is",
    words: ["Enter", "Escape", "Space", "Tab", "Shift+Tab", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight"],
    run: press,
  },
  { name: "accept", description: "Read the error page or wall that a command has led to", run: accept },
  { name: "last", description: "Repeat the last phrase", run: (desk) => tellAgain(desk, desk.log.slice(-1)) },
  { name: "log", description: "Repeat all that has been said", run: (desk) => tellAgain(desk, desk.log) },
  { name: "info", description: "Describe the page", run: info },
  {
    name: "screenshot",
    takes: "[element] FILE",
    description: "Save a picture of the page, or of the element",
    words: ["element"],
    run: screenshot,
  },
  {
    name: "reader",
    takes: "start [NAME]|stop",
    description: "Start or stop a real screen reader",
    words: ["start", "stop"],
    run: reader,
  },
  { name: "help", alias: "?", description: "List these commands", run: help },
  { name: "quit", alias: "exit", description: "End, as Ctrl-D does" },
]

const NAMES = COMMANDS.map(({ name }) => name)

/** The first word, and all that follows the space after it. */
function split(line: string): [word: string, rest: string] {
  const [, word = "", rest = ""] = /^\s*(\S*)\s?(.*)$/s.exec(line) ?? []
  return [word.toLowerCase(), rest]
}

const commandOf = (word: string): ReplCommand | undefined =>
  COMMANDS.find(({ name, alias }) => word === name || word === alias)

/** A line that is no command is not repeated in the message: it may be a password in the wrong place. */
export function parse(line: string): { command: ReplCommand; rest: string } {
  if (line.includes("\0")) throw new Error("The commands are in UTF-16. Save them as UTF-8.")
  const [word, given] = split(line)
  const command = commandOf(word)
  if (!command) throw new Error(`There is no such command.${suggest(word, NAMES)}`)
  const { name, takes, isPrivate } = command
  const rest = isPrivate ? given : given.trim()
  if (takes === undefined && rest !== "") throw new Error(`"${name}" takes nothing after it.`)
  if (takes !== undefined && !takes.endsWith("]") && rest === "") throw new Error(`Write "${name} ${takes}".`)
  return { command, rest }
}

/** Whether a line is fit for the history: a command, with no typed text and no password in an address. */
export function mayKeep(line: string): boolean {
  const [word, rest] = split(line)
  const command = commandOf(word)
  return command !== undefined && !command.isPrivate && !(command.name === "open" && /^[^?#]*@/.test(rest))
}

/** The words that could end the line, and the part of one that it ends with. */
export function complete(line: string): [Array<string>, string] {
  const [first = "", ...others] = line.trimStart().split(/\s+/)
  const part = others.at(-1) ?? first
  const words = others.length === 0 ? NAMES : others.length === 1 ? (commandOf(first)?.words ?? []) : []
  return [words.filter((word) => word.startsWith(part)), part]
}
