// What an address alone tells of its page's template. Nothing here knows any site.

/** Stands for an id, a hash or a date. No key holds it, since a URL encodes it. */
const ID = "<>"

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi
const HASH = /(?<![a-z\d])(?=[a-f]*\d)[\da-f]{7,}(?![a-z\d])/gi
/** A long run of letters with digits in three places, as in a ULID or a random token. */
const TOKEN = /^(?=.{10})[a-z]*\d+[a-z]+\d+[a-z]+\d[a-z\d]*$/i
/** Escapes and versions are matched to be kept: `3.2.1.html` names a page of a manual, as a word would. */
const NUMBER = /%[\da-f]{2}|\d+(?:\.\d+)+|(\d+)/gi
const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)$/i

/** A segment that comes this often is a relative link that leads ever deeper. */
const LOOP = 3

export interface Shape {
  /** The segments of the path and the hash route, without their ids. */
  readonly route: ReadonlyArray<string>
  /** The names in the query, sorted. */
  readonly parameters: ReadonlyArray<string>
}

function withoutIds(segment: string): string {
  if (MONTH.test(segment) || TOKEN.test(segment)) return ID
  return segment
    .replaceAll(UUID, ID)
    .replaceAll(HASH, ID)
    .replaceAll(NUMBER, (text, number) => (number === undefined ? text : ID))
}

function withoutLoop(route: ReadonlyArray<string>): ReadonlyArray<string> {
  const counts = new Map<string, number>()
  for (const segment of route.filter((each) => each !== ID)) {
    const count = (counts.get(segment) ?? 0) + 1
    if (count === LOOP) return [...route.slice(0, route.indexOf(segment) + 1), "<loop>"]
    counts.set(segment, count)
  }
  return route
}

export function shapeOf(key: string): Shape {
  const [, origin, path = "", query = "", hash = "", hashQuery = ""] =
    /^(\w+:\/\/[^/]*)?([^?#]*)(?:\?([^#]*))?([^?]*)(?:\?(.*))?$/s.exec(key) ?? []
  const segments = `${path}/${hash}`.split("/").filter(Boolean)
  const route = withoutLoop(segments.map((segment) => withoutIds(segment.replace(/;.*/, ";"))))
  const pairs = `${query}&${hashQuery}`.split("&").filter(Boolean)
  const names = pairs.map((pair) => withoutIds(pair.replace(/=.*/s, "")))
  return { route: origin === undefined ? route : [origin, ...route], parameters: names.sort() }
}

/**
 * Pages of one kind differ only in ids, dates or query values. All combinations of parameters are one kind, since
 * ten filters make a thousand. A cap leaves pages out for good, so it rests on this, and not on mere likeness.
 */
export function kindOf({ route, parameters }: Shape): string {
  return `/${route.join("/")}?${parameters.length > 1 ? "&" : parameters.join("")}`
}

/** With more names than this, a folder is a list of things, and not an application's menu. */
const CROWD = 30

/** How much a route counts as a repeat of each earlier one that it resembles. 1 is a page of the same kind. */
const LIKENESS = { listed: 1, tail: 0.3, sibling: 0.02, segment: 0.1 }

/** A title or a file's name, as opposed to a word that a programmer chose. */
const isTitle = (segment: string): boolean => /[-_+%].*[-_+%]|\./.test(segment)

const parentOf = (route: ReadonlyArray<string>): string => route.slice(0, -1).join("/")

/** `issues/7` of `/OWNER/REPO/issues/7`, with its place in the path. */
function tailOf(route: ReadonlyArray<string>): string {
  const lastWord = route.findLastIndex((segment) => segment !== ID)
  return `${lastWord}/${route.slice(Math.max(lastWord, 0)).join("/")}`
}

/** Counts as it is asked: the answer is how often the same group was named before. */
export function tally(): (group: string) => number {
  const counts = new Map<string, number>()
  return (group) => {
    const before = counts.get(group) ?? 0
    counts.set(group, before + 1)
    return before
  }
}

/** For each of the distinct `routes`, how much it repeats those before it. Under 1, it is likely a new kind of page. */
export function familiarityOf(routes: ReadonlyArray<ReadonlyArray<string>>): Array<number> {
  const folders = Map.groupBy(routes, parentOf)
  const siblingsBefore = tally()
  const listedBefore = tally()
  const tailsBefore = tally()
  return routes.map((route) => {
    const parent = parentOf(route)
    const isListed = (folders.get(parent)?.length ?? 0) > CROWD || isTitle(route.at(-1) ?? "")
    const siblings = isListed ? LIKENESS.listed * listedBefore(parent) : LIKENESS.sibling * siblingsBefore(parent)
    return siblings + LIKENESS.tail * tailsBefore(tailOf(route)) + LIKENESS.segment * route.length
  })
}
