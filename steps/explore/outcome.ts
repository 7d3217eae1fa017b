import type { Opened, Write } from "../../schemas/step.ts"
import type { Change } from "./page/change.ts"

/** Requests that report on the visitor. A widget takes no content from them. */
const REPORTING =
  /\b(analytics|collect|track(ing)?|telemetry|metrics?|beacon|ping|stats|rum|events?|logs?|envelope|heartbeat)\b[^/]*\/?$|analytics|telemetry/i

const listOf = (writes: ReadonlyArray<Write>): string =>
  [...new Set(writes.map(({ what }) => what.slice(0, 200)))].sort().slice(0, 3).join(", ")

/** What one try comes to. Undefined if nothing happened. */
export function outcomeOf(change: Change, writes: ReadonlyArray<Write>): Opened | undefined {
  const { showsMore, isWidget, isWanting, isLoading } = change
  // An address such as /api/events may as well serve a calendar, and a widget that is left loading shows that it does.
  const asks = writes.filter(({ what, isOneWay }) => !isOneWay && (isLoading || !REPORTING.test(what)))
  const isMessage = asks.length > 0 && change.isMessage

  if (asks.length > 0 && (showsMore ? !isMessage && isWanting : isWidget)) {
    const missing = `It opened without its content, since explore held back ${listOf(asks)}.`
    return {
      unchecked: [`${missing} If that changes no data, paste its actions into a "state" step and exclude it here.`],
    }
  }
  if (showsMore && !isMessage) return {}
  if (writes.length === 0) return undefined
  const reason = `It only tried to send ${listOf(writes)}, which was held back. To audit what follows, use a "state" step.`
  return { skip: { cause: "write", reason } }
}
