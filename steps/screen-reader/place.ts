import type { View } from "../../schemas/results.ts"

/** Without host and port, which differ from run to run. So may the address that a journey has come to. */
export const pathOf = ({ url, journey }: View): string => (journey ? "" : url.slice(new URL(url).origin.length))

/** Such as `/basket (desktop, loaded)`. */
export function placeOf(view: View): string {
  const { journey, state, device, user } = view
  const conditions = [device, journey ? undefined : state, user].filter(Boolean).join(", ")
  return `${journey ? `"${state}"` : pathOf(view)} (${conditions})`
}
