import type { Spoken } from "../../../schemas/reader.ts"
import type { Direction } from "../../../schemas/reading.ts"
import { SECRET_FIELD } from "../../../schemas/secret-fields.ts"
import { OUTLINE_KINDS } from "../../../schemas/vocabulary.ts"
import { suggest } from "../../recipe/suggest.ts"
import type { Desk } from "./desk.ts"
import { holds } from "./reading.ts"

// The commands of the repl that use the reader.

/** A real reader cannot search, takes a second for each phrase, and may go round in circles. */
const MOST_SEARCHED = 100
const FOCUSED_SECRET = `${SECRET_FIELD}:focus`

/** `how` is empty, a count of phrases, or a kind of element to jump to. */
export async function go(desk: Desk, direction: Direction, how: string): Promise<void> {
  const kind = OUTLINE_KINDS.find((each) => each === how.toLowerCase())
  if (!kind && !/^([1-9]\d*)?$/.test(how))
    throw new Error(`Give a number of phrases, or a kind of element.${suggest(how, OUTLINE_KINDS)}`)
  await desk.catchUp()
  if (kind) {
    const spoken = await desk.within(() => desk.reader.jump(kind, direction))
    if (!spoken) throw new Error(`There is no ${kind} ${direction === "forward" ? "after" : "before"} the cursor.`)
    return desk.say(spoken)
  }
  for (let left = Number(how || 1); left > 0; left--) {
    const spoken = await desk.within(() => desk.reader.move(direction))
    if (!spoken) return desk.show(direction === "forward" ? "(end of the page)" : "(start of the page)")
    desk.say(spoken)
  }
}

export async function begin(desk: Desk, direction: Direction): Promise<void> {
  await desk.catchUp()
  const spoken = await desk.within(() => desk.reader.begin(direction))
  if (spoken) desk.say(spoken)
}

export async function find(desk: Desk, text: string): Promise<void> {
  await desk.catchUp()
  const { virtual, live } = desk.sitting
  const isWanted = (spoken: Spoken): boolean => !spoken.isEnd && holds(desk.redact(spoken.text), text)
  if (!live) {
    // Going back through every match leaves the cursor on the first, so the search goes round the page.
    const firstBefore = (): Spoken | undefined => {
      let first: Spoken | undefined
      for (let each; (each = virtual.seek(isWanted, "backward"));) first = each
      return first
    }
    const { current } = virtual
    const found = virtual.seek(isWanted, "forward") ?? firstBefore() ?? (current && isWanted(current) && current)
    if (!found) throw new Error(`No phrase of the page holds "${text}".`)
    return desk.say(found)
  }
  for (let searched = 0; searched < MOST_SEARCHED; searched++) {
    const spoken = await desk.within(() => live.move("forward"))
    if (!spoken) throw new Error(`No phrase after the cursor holds "${text}".`)
    if (isWanted(spoken)) return desk.say(spoken)
  }
  throw new Error(`None of the next ${MOST_SEARCHED} phrases holds "${text}". Search again to go on.`)
}

/** Does something to the page, and tells what that announced and where it led. */
async function act(desk: Desk, deed: () => Promise<ReadonlyArray<string>>): Promise<void> {
  const { seat, virtual, live } = desk.sitting
  const { frame } = seat
  await desk.catchUp()
  if (seat.frame !== frame) throw new Error("The page has changed by itself, so nothing was done.")
  await desk.within(async () => {
    const said = await deed()
    if (live) await seat.settle()
    for (const text of said) desk.say({ text })
    const isElsewhere = await desk.notePage()
    if (said.length > 0 || seat.frame !== frame) return
    // A link to a part of the page has taken the cursor there.
    if (isElsewhere && !live && virtual.current) desk.say(virtual.current)
    else desk.show("(nothing is announced)")
  })
}

export const activate = (desk: Desk): Promise<void> => act(desk, () => desk.reader.activate())

export function type(desk: Desk, text: string): Promise<void> {
  return act(desk, async () => {
    const { live, seat } = desk.sitting
    // The virtual reader types through an action, which sees to secrets itself.
    for (const frame of live ? seat.tab.lend().frames() : [])
      if ((await frame.locator(FOCUSED_SECRET).count()) > 0) seat.tab.secrets.add(text, "SECRET")
    return desk.reader.type(text)
  })
}

export function press(desk: Desk, key: string): Promise<void> {
  const { live, virtual } = desk.sitting
  if (live) throw new Error(`While ${live.name} is reading, press keys in the browser's window.`)
  return act(desk, () => virtual.press(key))
}
