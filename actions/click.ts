import type { Dialog } from "playwright"
import type { Action } from "../schemas/step.ts"
import { targetMapSchema, targetProperties, type TargetMap } from "../schemas/target.ts"
import { find } from "./element.ts"
import { activate } from "./pointer.ts"

const options = {
  ...targetMapSchema,
  properties: {
    ...targetProperties,
    confirm: { type: "boolean", description: "Accepts the browser's own confirmation box, if the click raises one." },
  },
} as const

const accept = (dialog: Dialog): void => void dialog.accept().catch(() => {})

const click: Action<TargetMap & { readonly confirm?: boolean }> = {
  name: "click",
  description: "Clicks an element, or taps it on a touch screen.",
  options,
  shorthand: "selector",
  async run({ confirm, ...target }, context) {
    const found = await find(context, [target])
    if (!confirm) return activate(found)
    // Playwright dismisses a box that nothing listens for.
    context.page.on("dialog", accept)
    try {
      await activate(found)
      await context.settle()
    } finally {
      context.page.off("dialog", accept)
    }
  },
}

export default click
