import type { Facts } from "../../page/facts.ts"
import type { PageRule } from "../../rule.ts"

/** https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps */
const DELAY = /^\s*(?=[\d.])(\d*)[\d.]*(?:$|[\s;,])/

const TWENTY_HOURS = 72_000

/** A browser obeys only the first that it can parse. */
const obeyedIn = ({ document }: Facts): HTMLMetaElement | undefined =>
  [...document.querySelectorAll<HTMLMetaElement>("meta[http-equiv=refresh i]")].find(({ content }) =>
    DELAY.test(content),
  )

export default {
  appliesTo: (facts) => [obeyedIn(facts) ?? []].flat(),
  expects(meta) {
    const seconds = Number(DELAY.exec(meta.content)?.[1])
    if (seconds === 0 || seconds > TWENTY_HOURS) return undefined
    return { kind: "violation", message: `The page is replaced after ${seconds} s.`, measured: { seconds } }
  },
  acquits: (meta, facts) =>
    meta === obeyedIn(facts) ? undefined : "Browsers obey only the first valid refresh of a page, and this is not it.",
} satisfies PageRule<HTMLMetaElement>
