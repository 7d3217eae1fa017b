import type { ElementRef, Frame } from "./frame.ts"
import type { Direction, Stop, Walk } from "./reading.ts"
import type { Acting } from "./step.ts"
import type { OutlineKind } from "./vocabulary.ts"

// What the virtual screen reader and the real ones have in common.

/** What a reader says at one place. A real reader gives `text` alone, which is empty where it says nothing. */
export type Spoken = Pick<Stop, "text"> & Partial<Stop>

/**
 * A cursor on a page, which starts before the first phrase. A move gives undefined when there is nothing more that way,
 * and the cursor then stays. Failures are rejections with a sentence.
 */
export interface Reader {
  /** Such as `Orca`. */
  readonly name: string
  move(direction: Direction): Promise<Spoken | undefined>
  jump(kind: OutlineKind, direction: Direction): Promise<Spoken | undefined>
  /** Goes to the first phrase of the page, or to the last: where a reading in that direction begins. */
  begin(direction: Direction): Promise<Spoken | undefined>
  /** Does the default action of the element at the cursor. Gives what that causes to be announced. */
  activate(): Promise<ReadonlyArray<string>>
  /** Types into the field at the cursor. Gives what that causes to be announced. */
  type(text: string): Promise<ReadonlyArray<string>>
  /** Ends whatever was started for it. It may be called more than once. */
  stop(): Promise<void>
}

/** The virtual reader moves through the page as it last read it, so it can do more. */
export interface VirtualReader extends Reader, Walk {
  /** Undefined before the first move, and once the element at the cursor has left the page. */
  readonly current: Stop | undefined
  /** Reads the page as it is now, and keeps the cursor on its element. */
  refresh(): Promise<void>
  seek(isWanted: (stop: Stop) => boolean, direction: Direction): Stop | undefined
  /** Presses a key wherever the focus is. Gives what that causes to be announced. */
  press(key: string): Promise<ReadonlyArray<string>>
}

/** What the virtual reader needs of the engine. */
export interface ReaderContext extends Pick<Acting, "perform"> {
  readonly frame: Frame
  /** Lets the page come to rest. Rejects, with the reason, if it has become a wall or an error page. */
  settle(): Promise<void>
  /** How an action can name the element. */
  selectorOf(element: ElementRef): Promise<string>
}
