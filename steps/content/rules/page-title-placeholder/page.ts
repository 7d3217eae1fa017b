import { isFiller, isMissingValue, isPageFile, isUnrendered } from "../../page/placeholder.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

/** What editors and project templates put there. */
const DEFAULT =
  /^(untitled([ -](document|page))?([ -]?\d+)?|(new )?(document|page)( \d+)?|(page |no )?title|react app|vite app|vite \+ \w+( \+ ts)?|create next app|unbenanntes dokument|document sans (titre|nom)|documento sin título|無題ドキュメント|无标题文档)$/i

const isBroken = (text: string): boolean => isUnrendered(text) || isMissingValue(text)

export default {
  appliesTo: ({ isTop, document }) =>
    isTop && document.contentType.includes("html") && flat(document.title) ? [flat(document.title)] : [],
  expects(title, facts) {
    const isPlaceholder = DEFAULT.test(title) || isFiller(title) || isBroken(title) || isPageFile(title)
    const culprit = isPlaceholder ? title : title.split(/ [-|–—·:] /).find(isBroken)
    if (culprit === undefined) return undefined
    // A page may be about a file, or about a document that has no title yet.
    const isTopic = facts
      .all("h1, h2")
      .some(({ textContent }) => flat(textContent).toLowerCase().includes(culprit.toLowerCase()))
    if (isTopic && !isUnrendered(culprit)) return undefined
    // "Page 2" and "New document" say little, but may be all there is to say.
    return isPlaceholder && !isTopic && !/^(page \d+|new \w+)$/i.test(title)
      ? { kind: "violation", message: `The title ${quoted(title)} says nothing of the page.` }
      : { kind: "review", message: `The title ${quoted(title)} seems to hold a placeholder.` }
  },
} satisfies PageRule<string>
