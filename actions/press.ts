import type { Action } from "../schemas/step.ts"
import { targetProperties, type TargetMap } from "../schemas/target.ts"
import { find, unusable } from "./element.ts"

const key = { type: ["string", "integer"], minLength: 1 } as const

const options = {
  type: "object",
  properties: {
    key: {
      anyOf: [key, { type: "array", items: key, minItems: 1 }],
      description: "A key such as `Enter`, `ArrowDown` or `Shift+Tab`, or several to press in turn.",
    },
    ...targetProperties,
  },
  required: ["key"],
  dependencies: { name: ["role"] },
  additionalProperties: false,
} as const

type Key = string | number

const press: Action<TargetMap & { readonly key: Key | ReadonlyArray<Key> }> = {
  name: "press",
  description: "Presses keys, on the element that it names or else wherever the focus is.",
  options,
  shorthand: "key",
  async run({ key: keys, ...target }, context) {
    if (Object.keys(target).length > 0) {
      const found = await find(context, [target])
      await found.element.focus()
      const hasFocus = await found.element.evaluate((element) => element.matches(":focus-within, body"))
      if (!hasFocus) throw await unusable(found, "takes no focus")
    }
    for (const [index, each] of [keys].flat().entries()) {
      if (index > 0) await context.settle()
      await context.page.keyboard.press(String(each)).catch((error: unknown) => {
        if (!String(error).includes("Unknown key")) throw error
        throw new Error(`there is no key "${each}". Keys are named like Enter, Escape, Space, ArrowDown and Control+a`)
      })
    }
  },
}

export default press
