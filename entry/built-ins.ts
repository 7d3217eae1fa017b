import { actions } from "../actions/index.ts"
import { reporters } from "../reporters/index.ts"
import type { Plugin } from "../schemas/step.ts"
import { steps } from "../steps/index.ts"

export const builtIns: Plugin = { apiVersion: 1, steps, actions, reporters }
