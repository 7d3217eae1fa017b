import type { JudgeStep } from "../../schemas/step.ts"
import { isForFindings, listOf, options, titleOf, type Options, type Wish } from "./options.ts"

const isDay = (day: string): boolean => new Date(day).toJSON()?.startsWith(day) === true

function faultOf(wish: Wish): string | undefined {
  const { page, device, state, user, status, expires } = wish
  if (!isForFindings(wish) && (page ?? device ?? state ?? user) === undefined)
    return "would cover everything. Narrow it by rule, element, frame, page, device, state or user."
  if (isForFindings(wish) && status !== undefined)
    return "has a status, which is about whole views. Remove that, or remove its rule, element and frame."
  return expires === undefined || isDay(expires) ? undefined : `expires on ${expires}, and there is no such day.`
}

const waive: JudgeStep<Options> = {
  name: "waive",
  kind: "judge",
  version: 1,
  description:
    "Makes narrow exceptions, each with a reason. What is waived stays in the results, and fails neither the gate nor the run.",
  example: `- waive:
    - { frame: "https://maps.example.com/**", reason: A third party's map }
    - { rule: color-contrast, element: .logo, reason: Logotypes are exempt }
    - { page: /status, status: failed, reason: Down for a move, expires: 2030-06-30 }`,
  options,
  shorthand: "waivers",
  precedes: ["baseline", "explain", "gate"],
  describe: ({ waivers }) => `Make exceptions: ${waivers.map(({ reason }) => reason).join("; ")}.`,
  verify({ waivers }) {
    for (const wish of waivers) {
      const fault = faultOf(wish)
      if (fault) throw new Error(`${titleOf(wish)} ${fault}`)
    }
  },
  prepare: ({ waivers }) => ({ selectors: waivers.flatMap(({ element }) => listOf(element)) }),
  run: async ({ waivers }, { results, site }) => (await import("./judge.ts")).judge(waivers, results, site),
}

export default waive
