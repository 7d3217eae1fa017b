import type { RuleMetadata } from "../../../schemas/rule.ts"
import { ariaHiddenStop } from "./aria-hidden-stop/metadata.ts"
import { changeOnFocus } from "./change-on-focus/metadata.ts"
import { dialogFocus } from "./dialog-focus/metadata.ts"
import { focusObscured } from "./focus-obscured/metadata.ts"
import { focusVisible } from "./focus-visible/metadata.ts"
import { frameUnreachable } from "./frame-unreachable/metadata.ts"
import { keyboardTrap } from "./keyboard-trap/metadata.ts"
import { mouseOnly } from "./mouse-only/metadata.ts"
import { oneWayStop } from "./one-way-stop/metadata.ts"
import { scrollerUnreachable } from "./scroller-unreachable/metadata.ts"
import { skipLinkBroken } from "./skip-link-broken/metadata.ts"

export const RULES: ReadonlyArray<RuleMetadata> = [
  keyboardTrap,
  focusVisible,
  focusObscured,
  mouseOnly,
  scrollerUnreachable,
  frameUnreachable,
  ariaHiddenStop,
  oneWayStop,
  skipLinkBroken,
  dialogFocus,
  changeOnFocus,
]
