import type * as Sarif from "sarif"
import { counted } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import type { Impact } from "../../schemas/vocabulary.ts"
import { hrefOf } from "../digest/address.ts"
import { criterionOf } from "../../schemas/wcag.ts"
import { shortfallsOf } from "../digest/shortfalls.ts"
import { openViolations } from "../digest/urgency.ts"
import { headlineOf } from "../digest/verdict.ts"
import { fitting } from "../text/plain.ts"
import { alertMaker, brief, isWhole, type Alert } from "./alert.ts"

// The part of SARIF 2.1.0 that GitHub reads, within its limits:
// https://docs.github.com/code-security/code-scanning/integrating-with-code-scanning/sarif-support-for-code-scanning

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
/** GitHub keeps no more than these, and refuses a file with five times as many. */
const MOST_RESULTS = 5000
/** Under GitHub's 10 MB even before it is compressed. */
const MOST_BYTES = 9_000_000
const MOST_TAGS = 20
const MOST_NOTIFICATIONS = 100
const LONGEST_DESCRIPTION = 1024

const LEVELS = {
  critical: "error",
  serious: "error",
  moderate: "warning",
  minor: "note",
} as const satisfies Record<Impact, Sarif.Result.level>

/** In a message, braces would make a placeholder (§3.11.5) and brackets a link (§3.11.6). */
const messageOf = (text: string): Sarif.Message => ({ text: text.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&") })

const ruleId = ({ rule }: Defect): string => brief(rule, 255).trim() || "unnamed"

/** The URL parser leaves characters that RFC 3986, and so the schema, does not allow. */
function uriOf(address: string | undefined): string | undefined {
  const href = hrefOf(address)
  return href !== undefined && /^[\w:/?=&.~+,;-]+(#[\w.-]*)?$/.test(href) && href.length < 500 ? href : undefined
}

function ruleOf(defect: Defect): Sarif.ReportingDescriptor {
  const id = ruleId(defect)
  const title = brief(defect.title, 255).trim() || id
  // Only the first line of a fix is about the rule. The others are about one element.
  const purpose = brief(defect.fix?.split("\n", 1)[0] ?? "", LONGEST_DESCRIPTION).trim() || title
  const numbers = defect.wcag.slice(0, MOST_TAGS - 1).map((number) => brief(number, 20))
  const criteria = numbers.map((number) => `WCAG ${criterionOf(number).label}`).join("; ") || "Best practice"
  const helpUri = uriOf(defect.helpUrl)
  const tags = numbers.length > 0 ? numbers.map((number) => `wcag-${number}`) : ["best-practice"]
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: purpose },
    help: { text: [purpose, `${criteria}.`, helpUri ?? ""].join("\n").trim() },
    helpUri,
    defaultConfiguration: { level: LEVELS[defect.impact] },
    properties: { tags: ["accessibility", ...new Set(tags)] },
  }
}

function resultOf(defect: Defect, { message, file, region }: Alert): Sarif.Result {
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/")
  return {
    ruleId: ruleId(defect),
    level: LEVELS[defect.impact],
    message: messageOf(message),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    partialFingerprints: { primaryLocationLineHash: brief(defect.id) },
    baselineState: defect.baseline && (defect.baseline === "new" ? "new" : "unchanged"),
    properties: { impact: defect.impact },
  }
}

/** GitHub closes no alert on the word of a run that was not successful. */
function invocationOf(results: Results, leftOut: number): Sarif.Invocation {
  const notifications = shortfallsOf(results)
    .filter(({ view }) => !view?.waiver)
    .slice(0, MOST_NOTIFICATIONS)
    .map(({ subject, reason }): Sarif.Notification => {
      return { level: "error", message: messageOf(`${brief(subject)}: ${brief(reason)}`) }
    })
  if (leftOut > 0) {
    const text = `${counted(leftOut, "more violation")} would pass GitHub's limits. See results.json.`
    notifications.push({ level: "warning", message: { text } })
  }
  const { exit, title } = headlineOf(results)
  return {
    executionSuccessful: isWhole(results),
    exitCode: exit,
    exitCodeDescription: title,
    startTimeUtc: results.run.startedAt,
    endTimeUtc: results.run.finishedAt,
    toolExecutionNotifications: notifications,
  }
}

export function renderSarif(results: Results, context: ReporterContext): string {
  const violations = openViolations(results)
  const alertOf = alertMaker(results, context)
  const named = new Set<string>()
  const entries = violations.slice(0, MOST_RESULTS).map((defect) => {
    const rules = named.has(ruleId(defect)) ? [] : [ruleOf(defect)]
    named.add(ruleId(defect))
    return { rules, result: resultOf(defect, alertOf(defect)) }
  })
  const kept = entries.slice(0, fitting(entries, MOST_BYTES, (entry) => JSON.stringify(entry)).length)
  const driver = { name: "Curbcut", version: results.versions["curbcut"], rules: kept.flatMap(({ rules }) => rules) }
  // No automationDetails: the upload's own category would give way to it.
  const run: Sarif.Run = {
    tool: { driver },
    invocations: [invocationOf(results, violations.length - kept.length)],
    columnKind: "utf16CodeUnits",
    results: kept.map(({ result }) => result),
  }
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] } satisfies Sarif.Log)}\n`
}
