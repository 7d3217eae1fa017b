import { ancestryOf, attribute, matches } from "../../../schemas/dom.ts"
import type { Facts } from "./facts.ts"
import { addressOf, isLink, linksIn } from "./links.ts"
import { wordsOf } from "./words.ts"

// Link names that would fit any link: https://www.w3.org/WAI/WCAG22/Techniques/failures/F84

const PHRASES: Readonly<Record<string, RegExp>> = {
  en: /^((please )?(click|tap|go|see|look) here( for (more|details|more (details|info|information)))?|click( me| this)?|here|this( link| page| one)?|link|go|((read|learn|see|view|find out) )?more( here)?|more (details|info|information)|read on|(continue|keep) reading)$/,
  de: /^((bitte )?(hier klicken|klicken sie hier)|hier|mehr( erfahren| lesen| dazu| infos?)?|weiterlesen|link)$/,
  es: /^((haga |haz )?(clic|click|pulse|pincha) aqui|aqui|(leer |ver |saber )?mas|mas informacion|enlace)$/,
  fr: /^(cliquez ici|cliquer ici|ici|(en savoir|voir|lire) plus|lire la suite|plus d infos?|lien)$/,
  it: /^(clicca qui|qui|leggi (di piu|tutto)|scopri di piu|link)$/,
  nl: /^(klik hier|hier|(lees )?meer|lees verder|meer info(rmatie)?|link)$/,
  pt: /^(clique aqui|aqui|(leia|saiba|ver) mais|link)$/,
}

/** In running text, such as "see this article". A stretch of time is a thing of its own. */
const POINTING = /^(this|that|these) (?!(day|week|weekend|month|quarter|year|season)s?$)\p{Ll}+$/u

/** The names of formats, with the extensions of their files. */
const FORMATS: ReadonlyMap<string, RegExp> = new Map([
  ["html", /\.html?$/],
  ["pdf", /\.pdf$/],
  ["epub", /\.epub\b/],
  ["plain text", /\.txt$/],
  ["word", /\.docx?$/],
  ["excel", /\.xlsx?$/],
  ["csv", /\.csv$/],
  ["zip", /\.zip$/],
])

const LONGEST_HINT = 40

function languageOf(element: Element): string {
  const stated = ancestryOf(element).find((each) => attribute(each, "lang"))
  return (stated && attribute(stated, "lang")?.toLowerCase().split("-")[0]) ?? "en"
}

function mayBeVague(hint: string): boolean {
  if (hint.length > LONGEST_HINT) return false
  const phrase = wordsOf(hint).join(" ")
  return FORMATS.has(phrase) || POINTING.test(hint) || Object.values(PHRASES).some((each) => each.test(phrase))
}

/** A link named "Go" that leads to /languages/go is named after its target. */
function isNamedAfterTarget(phrase: string, url: URL | undefined): boolean {
  if (!url) return false
  const words = wordsOf(`${url.hostname} ${url.pathname.replace(/\.[^/]*$/, "")} ${url.search} ${url.hash}`)
  return words.includes(phrase) || words.includes(`${phrase}lang`)
}

function isVague(link: Element, facts: Facts): boolean {
  // One that opens a menu is a button in all but name, and code is a name in its own right.
  if (matches(link, "[aria-haspopup], [aria-expanded], :is(code, pre) *, :has(code)")) return false
  const name = facts.nameOf(link)
  const phrase = wordsOf(name).join(" ")
  const url = addressOf(link)
  if (isNamedAfterTarget(phrase, url)) return false
  const language = languageOf(link)
  if (FORMATS.get(phrase)?.test(url?.pathname.toLowerCase() ?? "")) return true
  if (language === "en" && POINTING.test(name)) return true
  return Object.hasOwn(PHRASES, language) && (PHRASES[language] as RegExp).test(phrase)
}

const known = new WeakMap<Facts, ReadonlySet<Element>>()

export function vagueLinksIn(facts: Facts): ReadonlySet<Element> {
  const vague =
    known.get(facts) ??
    new Set(
      linksIn(facts)
        .filter(({ element, hint }) => mayBeVague(hint) && isLink(element, facts) && isVague(element, facts))
        .map(({ element }) => element),
    )
  known.set(facts, vague)
  return vague
}
