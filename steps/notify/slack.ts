import { clipped, type Item, type Message } from "./message.ts"

// Slack refuses a message of more than 50 blocks, or with a section of more than 3,000 characters.

const MOST_LISTED = 10
/** For each of a section's three lines. Escaping can make a text five times as long. */
const LONGEST_LINE = 195

/** These three are all that Slack asks to have escaped. Mentions and links are written with them. */
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")

/** In `plain_text`, neither markup, `@here` nor a bare address is acted on. */
function plain(...lines: ReadonlyArray<string>): object {
  const text = lines.flatMap((line) => (line === "" ? [] : [escaped(clipped(line, LONGEST_LINE))])).join("\n")
  return { type: "section", text: { type: "plain_text", text, emoji: false } }
}

const markup = (text: string): object => ({ type: "section", text: { type: "mrkdwn", text, verbatim: true } })

const itemBlock = ({ impact, rule, title, pages, selector = "" }: Item): object =>
  plain([impact, ...new Set([rule, title])].join(" · "), selector, pages.join(", "))

function list(heading: string, total: number, blocks: ReadonlyArray<object>): Array<object> {
  if (total === 0) return []
  const rest = total > MOST_LISTED ? [plain(`And ${total - MOST_LISTED} more in the report.`)] : []
  return [markup(`*${heading} (${total})*`), ...blocks.slice(0, MOST_LISTED), ...rest]
}

export function forSlack({ text, run, link, counts, ...lists }: Message): object {
  const reasons = lists.incomplete.map((reason) => plain(reason))
  const blocks = [
    { type: "header", text: { type: "plain_text", text } },
    plain(run.name, run.site, `Run ${run.id}`),
    ...list("New", counts.new, lists.new.map(itemBlock)),
    ...list("Fixed", counts.fixed, lists.fixed.map(itemBlock)),
    ...list("Not audited in full", counts.incomplete, reasons),
    ...(link === undefined ? [] : [markup(`<${escaped(link.replaceAll("|", "%7C"))}|Open the report>`)]),
  ]
  return { text, blocks, unfurl_links: false, unfurl_media: false }
}
