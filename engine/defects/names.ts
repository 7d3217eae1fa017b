// Tells the ids and classes that a person chose from those that a tool made up, and from those that say nothing about
// which component an element is. This code runs in pages too.

/** Prefixes of CSS-in-JS and component libraries, whose names differ between builds or between loads. */
const GENERATOR =
  /^(css|sc|jsx|jss|svelte|astro|emotion|styled|tss|makeStyles|radix|mantine|headlessui|react-aria|react-select|base-ui|reka|rc|mui|ember|yui|ext|ng-tns|_ngcontent|_nghost|cdk|downshift|floating-ui|tippy|select2|ui-id|pv_id|el-id)(?:[-_:]|\d)/
/** React's `useId`: `:r1:`, `«r1»` and `_r_1_`. */
const REACT_ID = /[:«][rR][\da-zA-Z]*[:»]|_[rR]_[\da-zA-Z]*_/

function isHash(part: string): boolean {
  if (part.length < 5) return false
  // Digits among letters, unlike `heading2` or `2columns`.
  if (/[a-z]\d+[a-z]|\d[a-z]+\d/i.test(part) || (/^[a-f\d]{6,}$/i.test(part) && /\d/.test(part))) return true
  if (/^\d+$/.test(part)) return false
  // Case that changes too often for camelCase, or letters that cannot be pronounced.
  const words = part.match(/[A-Z]?[a-z]+|[A-Z]/g) ?? []
  if (/[a-z]/.test(part) && words.length >= 3 && part.length / words.length < 2.6) return true
  return words.some((word) => /[^aeiouy]{6}|^[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouy]{3}/i.test(word))
}

const ONSET = "[bcdfgp][lr]|s[cpt][lr]?|s[klmnw]|sch|[cpstw]hr?|t[rw]|wr|s?qu|[^aeiouq]"
const VOWEL = "[aeiouy]|a[iuy]|e[aeiouy]|i[aeou]|o[aeiouy]|u[aeio]"
const CODA =
  "[lr][bcdfgklmnpt]|n[cdgkt]|m[bnp]|[cfpsx]t|[nr]st|[cs]k|ff|ss|zz|dg|gn|ght?|[dlnrt]?[cpst]h|w[ln]|[bcdfgklmnprstvwx]"
const SYLLABLES = new RegExp(`^(?:(?:${ONSET})?(?:${VOWEL})(?:${CODA})?s?)+$`)

/**
 * Pages make ids as `"menu-" + Math.random().toString(36).slice(2, 8)`, and one such suffix in five passes for a word
 * with `isHash`. A suffix can be held to more, since the name before it still tells the component.
 */
function isRandomSuffix(part: string): boolean {
  if (!/^(?=.*[a-z])[a-z\d]{5,12}$/.test(part)) return false
  return !SYLLABLES.test(part.replace(/^\d+|\d+$/, ""))
}

const isMadeUp = (part: string, index: number): boolean => isHash(part) || (index > 0 && isRandomSuffix(part))

export function isGenerated(name: string): boolean {
  return GENERATOR.test(name) || REACT_ID.test(name) || name.split(/[-_:]+/).some(isMadeUp) || MODULE.test(name)
}

/** CSS Modules: `Card_title__x1Y2z` (webpack, Next.js) and `_title_1x2y3_12` (Vite). The first group is the stem. */
const MODULE = /^(?:([A-Za-z][\w-]*?[^_]_[A-Za-z][A-Za-z\d-]*)__[\w-]{5}|_([A-Za-z][\w-]*?)_[a-z\d]{5}_\d+)$/

/** What is left of a name when the generated part is taken off, with numbers made alike; or undefined. */
export function stemOf(name: string): string | undefined {
  const [, ...stems] = MODULE.exec(name) ?? []
  const stem = stems.find((each) => each !== undefined)
  if (stem !== undefined) return stem
  if (GENERATOR.test(name) || REACT_ID.test(name)) return undefined
  const parts = name.split(/(?<=[-_:])(?![-_:])/)
  const hashAt = parts.findIndex((part, index) => isMadeUp(part.replace(/[-_:]+$/, ""), index))
  const kept = (hashAt < 0 ? parts : parts.slice(0, hashAt)).join("").replace(/\d+/g, "0")
  const trimmed = kept.replace(/[-_:]+$/, "")
  return /[a-z]{2}/i.test(trimmed) ? trimmed : undefined
}

const STATE =
  /^((is|has|js|ng|no)-.*|(.*[-_])?(active|current|selected|open|opened|closed|expanded|collapsed|show|shown|visible|hidden|disabled|checked|focus|focused|hover|loaded|loading|odd|even|first|last))$/i
const UTILITY =
  /[:[/]|^(tw|u)-|^-?([mp][trblxyse]?|[wh]|z|gap|space|col|row|order|top|left|right|bottom|inset|opacity|size|(min|max)-[wh])-(\d|auto|full|px|screen|[xy]-|xs|sm|md|lg|xl|span)|^(text|bg|border|rounded|shadow|font|leading|tracking|flex|grid|items|justify|align|self|overflow|float|d|position|cursor|transition|duration|ease|ring|outline|whitespace|object)(-|$)|^(block|inline|inline-block|inline-flex|relative|absolute|fixed|sticky|clearfix|truncate|underline|uppercase|grow|shrink)$/

export const isState = (className: string): boolean => STATE.test(className)

/** A class for a passing state or for looks alone, which copies of one component need not share. */
const isIncidental = (className: string): boolean => isState(className) || UTILITY.test(className)

/** styled-components sets a class of letters alone beside its `sc-` one. By chance it may look like a word. */
const STYLED_HASH = /^[a-zA-Z]{5,7}$/

/** The classes of an element that may say which component it is. */
export function chosenClasses(classes: ReadonlyArray<string>): Array<string> {
  const isStyled = classes.some((name) => /(^|__)sc-|-sc-/.test(name))
  const isHashed = (name: string): boolean => isStyled && STYLED_HASH.test(name) && /[A-Z]/.test(name)
  return classes.filter((name) => !isIncidental(name) && !isHashed(name))
}
