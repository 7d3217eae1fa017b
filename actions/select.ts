import type { ActionContext, Action } from "../schemas/step.ts"
import { targetMapSchema, targetProperties, type TargetMap } from "../schemas/target.ts"
import { find, isShown, whenReady, type Found, type Kind } from "./element.ts"
import { activate } from "./pointer.ts"
import { poll } from "./poll.ts"

const choice = { type: ["string", "number"] } as const

const options = {
  ...targetMapSchema,
  properties: {
    ...targetProperties,
    option: {
      anyOf: [choice, { type: "array", items: choice, minItems: 1 }],
      description: "The option's text or value. A list chooses several.",
    },
  },
  required: ["option"],
} as const

type Choice = string | number

const LIST: Kind = {
  selector: "select, [role=combobox], [role=listbox], [aria-haspopup=listbox]",
  noun: 'a select, a combobox or a listbox. Use "click" for it and for its option',
}
const MOST_LISTED = 12

/** Runs in the page. */
const optionsOf = (list: HTMLSelectElement): Array<{ label: string; value: string; isDisabled: boolean }> =>
  [...list.options].map((each) => ({ label: each.label, value: each.value, isDisabled: each.matches(":disabled") }))

/** Waits for the option, since one list is often filled after a choice in another. */
async function indexOf(context: ActionContext, { element, subject }: Found, wanted: string): Promise<number> {
  let offered: ReturnType<typeof optionsOf> = []
  const option = await poll(context, async () => {
    offered = await element.evaluate(optionsOf)
    return (
      offered.find(({ label }) => label === wanted) ??
      offered.find(({ value }) => value === wanted) ??
      offered.find(({ label }) => label.toLowerCase() === wanted.toLowerCase())
    )
  })
  if (option?.isDisabled) throw new Error(`the option "${wanted}" of ${subject} is disabled`)
  if (option) return offered.indexOf(option)
  const labels = offered.slice(0, MOST_LISTED).map(({ label }) => `"${label}"`)
  const more = offered.length > MOST_LISTED ? ` and ${offered.length - MOST_LISTED} more` : ""
  throw new Error(`${subject} has no option "${wanted}". It has ${labels.join(", ") || "none"}${more}`)
}

async function chooseNative(context: ActionContext, list: Found, wanted: ReadonlyArray<string>): Promise<void> {
  if (wanted.length > 1 && (await list.element.getAttribute("multiple")) === null) {
    throw new Error(`${list.subject} takes one option, not ${wanted.length}`)
  }
  const chosen = await Promise.all(wanted.map(async (each) => ({ index: await indexOf(context, list, each) })))
  await whenReady(list, (element) => element.selectOption(chosen))
}

async function chooseByClicks(context: ActionContext, list: Found, wanted: ReadonlyArray<string>): Promise<void> {
  for (const name of wanted) {
    const option = { role: "option", name } as const
    const isClosed = await list.element.evaluate((own) => !own.matches("[role=listbox], [aria-expanded=true]"))
    if (isClosed && (name === wanted[0] || !(await isShown(context.page, option)))) await activate(list)
    await context.settle()
    // The options of a native list elsewhere in the page have the same role.
    await activate(await find(context, [option], { selector: "[role=option]", noun: `an option of ${list.subject}` }))
    await context.settle()
  }
}

const select: Action<TargetMap & { readonly option: Choice | ReadonlyArray<Choice> }> = {
  name: "select",
  description: "Chooses an option of a `select`, or of an ARIA combobox or listbox.",
  options,
  async run({ option, ...target }, context) {
    const list = await find(context, [target], LIST)
    const isNative = await list.element.evaluate((element) => element.localName === "select")
    await (isNative ? chooseNative : chooseByClicks)(context, list, [option].flat().map(String))
  },
}

export default select
