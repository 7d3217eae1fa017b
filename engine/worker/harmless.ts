// What can be told, without a page, to be no secret. Anything else that an action is given may be one.

const wordsOf = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/** No password field has one of these. */
const ROLES = wordsOf("searchbox combobox spinbutton slider")

const FIELDS = wordsOf(`
  search searchbox q query find filter keyword keywords term email mail username name firstname lastname surname
  company organisation organization address street city town county country postcode postal zip phone telephone tel
  mobile date time day month year age quantity qty amount price size title subject message comment comments note notes
  description feedback review textarea tag tags todo task coupon voucher promo discount url website location destination
`)

const PREFERENCES = wordsOf(`
  consent banner dismissed seen tour theme scheme contrast lang language locale currency region country cart basket
  flag flags feature features variant experiment
`)

const PLAIN_VALUE = /^(|\d|true|false|yes|no|on|off|all|none|dark|light|accepted|rejected|dismissed)$/i
const EMAIL_ADDRESS = /^[\w.+-]+@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}$/

function hasWord(text: string, words: ReadonlySet<string>): boolean {
  const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase()
  return spaced.split(/[^a-z]+/).some((word) => words.has(word))
}

/** What a selector says of the element itself: not of its ancestors, and not the `name` of `[name=x]`. */
function subjectOf(selector: string): string {
  const compounds = selector.replace(/\[[\w\s-]+[~|^$*]?=/g, "[").split(/[\s>+~]+(?![^[]*\])/)
  return compounds.at(-1) ?? ""
}

/** `target` holds the action's other options. */
export function isHarmlessText(text: string, target: Readonly<Record<string, unknown>>): boolean {
  const { role = "", name = "", label = "", selector = "" } = target as Record<string, string | undefined>
  if (PLAIN_VALUE.test(text) || EMAIL_ADDRESS.test(text) || ROLES.has(role)) return true
  return hasWord(`${name} ${label} ${subjectOf(selector)}`, FIELDS)
}

/** `keys` lead to the value: the name of a cookie or an item, and any within it. */
export const isHarmlessItem = (text: string, keys: ReadonlyArray<string>): boolean =>
  PLAIN_VALUE.test(text) || hasWord(keys.join(" "), PREFERENCES)
