import type { Action } from "../schemas/step.ts"
import { targetMapSchema, type TargetMap } from "../schemas/target.ts"
import { find, whenReady } from "./element.ts"

const hover: Action<TargetMap> = {
  name: "hover",
  description: "Moves the mouse over an element, and leaves it there.",
  options: targetMapSchema,
  shorthand: "selector",
  run: async (target, context) => whenReady(await find(context, [target]), (element) => element.hover()),
}

export default hover
