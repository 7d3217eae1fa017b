import * as Effect from "effect/Effect"
import type { Device } from "../../schemas/results.ts"
import type { Conditions } from "../../schemas/step.ts"
import type { User } from "../access/user.ts"
import { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import type { Asked } from "./landing.ts"
import { limitsOn, type ViewLimits } from "./limits.ts"
import type { Task } from "./task.ts"

/** What a task's names stand for in this process. */
export interface Setting {
  readonly user: User
  readonly device: Device
  readonly conditions: Conditions
  readonly asked: Asked
  readonly limits: ViewLimits
}

/** `own` is the device of a journey, which the recipe need not list. */
export const settingOf = Effect.fnUntraced(function* (
  task: Task,
  own?: Device,
): Effect.fn.Return<Setting, CurbcutError, Run | Plan> {
  const { recipe, site } = yield* Run
  const { users, devices } = yield* Plan
  const [user, device] = [users.get(task.user), own ?? devices.get(task.device)]
  if (!user || !device)
    return yield* new CurbcutError({ message: "The recipe's users or devices are not those that the run began with." })
  const { loginPage, isVisitor } = user.account
  return {
    user,
    device,
    conditions: { device: task.device, user: task.user || undefined },
    asked: { url: site.urlOf(task.address), isNamed: task.isNamed, loginPage, isVisitor },
    limits: limitsOn(recipe.limits, device),
  }
})
