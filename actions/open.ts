import type { Action, ActionContext } from "../schemas/step.ts"
import { targetMapSchema, targetProperties, targetSchema, type Target, type TargetMap } from "../schemas/target.ts"
import { absence, find, isShown, whenReady, type Found } from "./element.ts"
import { layoutOf, showsMore } from "./layout.ts"
import { activate } from "./pointer.ts"
import { poll } from "./poll.ts"

const options = {
  ...targetMapSchema,
  properties: {
    ...targetProperties,
    selector: {
      anyOf: [targetProperties.selector, { type: "array", items: targetProperties.selector, minItems: 1 }],
      description: "CSS for the trigger. Of a list, the first that has a visible match is used.",
    },
    target: { ...targetSchema, description: "The element that must then be visible." },
  },
} as const

interface Options extends Omit<TargetMap, "selector"> {
  readonly selector?: string | ReadonlyArray<string>
  readonly target?: Target
}

/** A second click would close these. */
const OPEN = "[aria-expanded=true], [role=tab][aria-selected=true], details[open] > summary"
/** A field is open once it has the focus: what it offers may wait for the first key. */
const FOCUSED_FIELD =
  ":is(input:not([type=button], [type=submit], [type=reset], [type=image]), textarea, select, [contenteditable]):focus"

const is = ({ element }: Found, selector: string): Promise<boolean> =>
  element.evaluateAll(([own], wanted) => own?.matches(wanted) ?? false, selector)

async function openTarget(context: ActionContext, trigger: Found, target: Target): Promise<void> {
  const { page } = context
  if ((await is(trigger, OPEN)) && (await isShown(page, target))) return
  await activate(trigger)
  if (await poll(context, () => isShown(page, target))) return
  throw new Error(`${trigger.subject} was clicked, and ${await absence(page, target)}`)
}

async function openAnything(context: ActionContext, trigger: Found): Promise<void> {
  const { page, frame } = context
  if (await is(trigger, OPEN)) return
  // The click would scroll, and that would pass for a change.
  await whenReady(trigger, (element) => element.scrollIntoViewIfNeeded())
  await context.settle()
  const before = await layoutOf(frame)
  await activate(trigger)
  await context.settle()
  const hasOpened = await poll(
    context,
    async () => context.frame !== frame || showsMore(before, await layoutOf(frame)) || is(trigger, FOCUSED_FIELD),
  )
  if (hasOpened) return
  const at = new URL(page.url()).pathname
  throw new Error(`${trigger.subject} was clicked, but nothing opened at ${at}. If nothing should, use "click"`)
}

const open: Action<Options> = {
  name: "open",
  description: "Clicks the trigger of a menu, dialog or panel, unless it is open already. It fails if nothing opens.",
  options,
  shorthand: "selector",
  async run({ selector, target, ...named }, context) {
    const trigger = await find(context, selector === undefined ? [named] : [selector].flat())
    await (target === undefined ? openAnything(context, trigger) : openTarget(context, trigger, target))
  },
}

export default open
