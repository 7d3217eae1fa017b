import { counted } from "../../schemas/count.ts"
import { byText } from "../../schemas/order.ts"
import type { Blocked, Remark, View } from "../../schemas/results.ts"
import { describeBlock, MOST_BLOCKS } from "../network/blocks.ts"
import { endpointOfUrl } from "../network/hosts.ts"

const MOST_NAMED = 5

/** One entry for each origin and cause, with those of its views that the results list. */
export function mergeBlocked(parts: ReadonlyArray<Blocked>, views: ReadonlyArray<View>): Array<Blocked> {
  const listed = new Set(views.map(({ id }) => id))
  const groups = Map.groupBy(parts, ({ origin, cause }) => `${endpointOfUrl(new URL(origin))} ${cause}`)
  return [...groups.values()]
    .map((group): Blocked => {
      // A tab knows the scheme, which the gateway has to guess.
      const known = group.find((each) => each.views.length > 0) ?? (group[0] as Blocked)
      const ids = new Set(group.flatMap((each) => each.views))
      return { ...known, views: [...ids.intersection(listed)].sort(byText) }
    })
    .sort((a, b) => b.views.length - a.views.length || byText(a.origin, b.origin) || byText(a.cause, b.cause))
    .slice(0, MOST_BLOCKS)
}

export function noticesOfBlocked(blocked: ReadonlyArray<Blocked>): Array<Remark> {
  const [refused, left] = [blocked.filter((each) => !isDeparture(each)), blocked.filter(isDeparture)]
  const messages = refused.slice(0, MOST_NAMED).map((each) => {
    const count = each.views.length
    const where = count === 0 ? "" : ` in ${counted(count, "view")}`
    return `Blocked ${each.origin}${where}, since ${describeBlock(each)}`
  })
  if (refused.length > MOST_NAMED) {
    messages.push(`Blocked ${refused.length - MOST_NAMED} more: see "blocked" in results.json.`)
  }
  if (left.length > 0) {
    const origins = left.slice(0, MOST_NAMED).map(({ origin }) => origin)
    const more = left.length > MOST_NAMED ? ` and ${left.length - MOST_NAMED} more` : ""
    messages.push(
      `Did not follow a redirect, script or pop-up to ${origins.join(", ")}${more}. Only the site and the origins in "allow" are visited.`,
    )
  }
  return messages.map((message) => ({ message }))
}

const isDeparture = ({ cause }: Blocked): boolean => cause === "elsewhere"
