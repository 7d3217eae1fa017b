import type { PageRule } from "../../rule.ts"

// Browsers part the pairs at spaces too, which axe does not: https://www.w3.org/TR/css-viewport-1/#parsing-algorithm

const PAIR = /([^\s,;=]+)\s*=\s*([^\s,;=]+)/g

/** https://www.w3.org/TR/css-device-adapt-1/#translate-meta-to-at-viewport */
function numberOf(value: string): number {
  if (value === "device-width" || value === "device-height") return 10
  return value === "yes" ? 1 : Number.parseFloat(value) || 0
}

function limits([key, value]: [string, string]): boolean {
  const number = numberOf(value)
  return key === "user-scalable" ? Math.abs(number) < 1 : key === "maximum-scale" && number >= 0 && number < 2
}

export default {
  appliesTo: (facts) => (facts.isTop ? facts.all<HTMLMetaElement>("meta[name=viewport i][content]") : []),
  expects({ content }) {
    const pairs = new Map(Array.from(content.toLowerCase().matchAll(PAIR), ([, key = "", value = ""]) => [key, value]))
    const limit = [...pairs].find(limits)
    return limit && { kind: "violation", message: `${limit.join("=")} keeps the page from being zoomed to 200%.` }
  },
} satisfies PageRule<HTMLMetaElement>
