import type { Bench, Tour } from "../tour.ts"
import { ariaHiddenStop } from "./aria-hidden-stop/expects.ts"
import { changeOnFocus } from "./change-on-focus/expects.ts"
import { dialogFocus } from "./dialog-focus/expects.ts"
import { focusVisible } from "./focus-visible/expects.ts"
import { frameUnreachable } from "./frame-unreachable/expects.ts"
import { keyboardTrap } from "./keyboard-trap/expects.ts"
import { mouseOnly } from "./mouse-only/expects.ts"
import { oneWayStop } from "./one-way-stop/expects.ts"
import { scrollerUnreachable } from "./scroller-unreachable/expects.ts"
import { skipLinkBroken } from "./skip-link-broken/expects.ts"

/** It is asked during the walk, since what covers a stop depends on where the keys have scrolled the page. */
export { focusObscured } from "./focus-obscured/expects.ts"

/** These need no key. */
export const BEFORE_WALK: ReadonlyMap<string, (bench: Bench) => Promise<void>> = new Map([
  ["scroller-unreachable", scrollerUnreachable],
  ["frame-unreachable", frameUnreachable],
])

/** In this order: those that only move focus come before those that press Enter or Escape, which changes the page. */
export const AFTER_WALK: ReadonlyMap<string, (tour: Tour) => Promise<void>> = new Map([
  ["focus-visible", focusVisible],
  ["aria-hidden-stop", ariaHiddenStop],
  ["change-on-focus", changeOnFocus],
  ["one-way-stop", oneWayStop],
  ["skip-link-broken", skipLinkBroken],
  ["mouse-only", mouseOnly],
  ["dialog-focus", dialogFocus],
  ["keyboard-trap", keyboardTrap],
])
