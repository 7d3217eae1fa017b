import type { Direction, Stop } from "./reading.ts"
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
