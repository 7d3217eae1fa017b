import * as fc from "fast-check"
import { reporters } from "../../../reporters/index.ts"
import { defect, occurrence, resultsOf, view } from "../results.ts"

/** `files` stands for the repository. */
export function render(name, results, files = {}) {
  const source = (file) => (file in files ? Buffer.from(files[file]) : undefined)
  return reporters.find((each) => each.name === name).render(results, { evidence: () => undefined, source })
}

/** What means something in one format or another. */
const PIECES = [
  ["<b>", "</script>", "]]>", "<!--", "&amp;", "&#64;", '"', "'", "\\", "`", "```", "${HOME}", "{0}", "*/"],
  ["**", "_", "~~", "# ", "- ", "1. ", "> ", "|", "\n---\n", "[a](https://a.example)", "![a](b)", "[^1]", "[x] "],
  ["@octocat", "#123", "GH-7", ":tada:", "$x$", "www.a.example", "https://a.example", "a@b.example"],
  ["=cmd()", "+1", "-1", ";=cmd()", ",", "\t", "\r", "\n", "\n\n", "    ", " ", "word", "é", "😀"],
  ["\u001b[31m", "\u001b]8;;a\u0007", "\0", "\u0085", "\u2028", "\u202e", "\ud800", "\udc00", "\uffff"],
].flat()

const hostileText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 })

export const forAnyText = (check, numRuns = 200) =>
  fc.assert(fc.asyncProperty(hostileText, check), { seed: 4, numRuns })

/** Whether a file holds anything that a terminal would obey, or that UTF-8 cannot carry. */
export const isUnprintable = (text) => !text.isWellFormed() || /(?![\r\n])[\p{Cc}\p{Bidi_Control}\uFFFF]/u.test(text)

const home = view("/")
const down = view("/down", { status: "failed", reason: "It answered 503.", waiver: { reason: "Being rebuilt." } })
const waiver = { reason: "A third party's.", expires: "2030-01-31" }
const past = { rule: "label", step: "axe", impact: "critical", title: "Label it", component: "input", pages: ["/"] }

/** One violation of each standing. The new one has a known occurrence first. */
export const baselined = resultsOf(
  [home, down],
  [
    defect("known", [occurrence(home, "#known", { baseline: "known" })], { baseline: "known" }),
    defect("waived", [occurrence(home, "#waived", { waiver })], { waiver }),
    defect("new", [occurrence(home, "#old", { baseline: "known" }), occurrence(home, "#new", { baseline: "new" })], {
      baseline: "new",
    }),
  ],
  {
    status: "complete",
    gate: { passed: false, verdicts: [{ step: "gate", passed: false, reason: "1 is new.", defects: ["new"] }] },
    baseline: { file: "baseline.json", fixed: [{ ...past, id: "gone", reason: "It was not seen." }], notChecked: [] },
  },
)
