import * as Effect from "effect/Effect"
import type { Opening } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { CurbcutError } from "../errors.ts"
import { Plan } from "../run/plan.ts"
import { openingsOf } from "./leads.ts"
import { headingOf, VisitLog } from "./log.ts"
import { reachState, type Route } from "./reach.ts"
import { settingOf } from "./setting.ts"
import type { Task } from "./task.ts"
import { Unreached } from "./unreached.ts"
import { auditView } from "./view.ts"

/** One state that an explorer has found. Nobody spelt out its actions, so they may change no data. */
export const visitOpening = Effect.fnUntraced(function* (task: Task, index: number, opening: Opening) {
  const setting = yield* settingOf(task)
  const { user, device, asked, limits } = setting
  const { planned, explorer } = (yield* Plan).explorers[index] ?? {}
  if (!planned || !explorer)
    return yield* new CurbcutError({ message: "The recipe's steps are not those that the run began with." })
  const heading = headingOf(task, opening.name)
  const log = new VisitLog()
  if (task.skip) {
    log.unreached(heading, { skip: task.skip.cause, reason: task.skip.reason })
    return log.close()
  }

  const routeIn = (tab: Tab): Route => ({
    planned,
    answer: Answers.Opened,
    async reach(context) {
      const held = await tab.holdWrites()
      tab.mayLoad = () => false
      const opened = await explorer.open(opening, Object.assign(context, { held }))
      tab.refused = undefined
      return opened
    },
  })
  const reached = yield* auditView(log, {
    heading,
    limits,
    basis: { setting, planned },
    open: user.open(device, (tab) => reachState(tab, asked, limits, routeIn(tab))),
    inspect: (arrival) => openingsOf(arrival, setting, { explorer: index, opening }),
  })
  const found = reached instanceof Unreached ? [] : reached.extra
  return log.close({ openings: { user: task.user, device: task.device, address: task.address, found } })
})
