import { stripVTControlCharacters } from "node:util"

// Whatever Curbcut prints passes through here, since a page, a server or a plugin may have written it.

/** Control characters move the cursor or start an escape sequence, and the others here reorder what is shown. */
const UNPRINTABLE = /(?![\n\t])[\p{Control}\p{Bidi_Control}]/gu

/**
 * GitHub's runner obeys `::command` at the start of a line, even an indented one. It obeys `##[command]` anywhere in a
 * line, as Azure Pipelines does `##vso[…]` and TeamCity `##teamcity[…]`.
 */
const CI_COMMAND = /^[^\S\n]*:(?=:)|##(?=\w*\[)/gm

/** Text that can drive neither a terminal nor a CI runner. It keeps its lines. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, "\uFFFD").replace(CI_COMMAND, "$& ")

/** For a page's text, which must not pass for a line of Curbcut's own. */
export const oneLine = (text: string): string =>
  printable(stripVTControlCharacters(text.toWellFormed()).replace(/[^\S ]+/g, " "))
