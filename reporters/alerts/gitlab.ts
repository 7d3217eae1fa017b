import type { Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import type { Impact } from "../../schemas/vocabulary.ts"
import { openViolations } from "../digest/urgency.ts"
import { headlineOf } from "../digest/verdict.ts"
import { alertMaker, brief, isWhole, type Alert } from "./alert.ts"
import { recipeAnchor } from "./anchor.ts"

// https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format

const SEVERITIES: Readonly<Record<Impact, string>> = {
  critical: "critical",
  serious: "major",
  moderate: "minor",
  minor: "info",
}

const entry = (rule: string, id: string, severity: string, { message, file, region }: Alert): object => ({
  description: message,
  check_name: brief(rule),
  fingerprint: brief(id),
  severity,
  location: { path: file, lines: { begin: region.startLine } },
})

export function renderGitlab(results: Results, context: ReporterContext): string {
  const alertOf = alertMaker(results, context)
  const entries = openViolations(results).map((defect) =>
    entry(defect.rule, defect.id, SEVERITIES[defect.impact], alertOf(defect)),
  )
  // The format has no status, and GitLab shows whatever is absent as fixed.
  if (!isWhole(results)) {
    const reasons = headlineOf(results).reasons.map((reason) => brief(reason))
    const message = `This report is incomplete, so a defect that is shown as fixed may not be. ${reasons.join(" ")}`
    entries.unshift(entry("incomplete-audit", "incomplete-audit", "blocker", { ...recipeAnchor(results), message }))
  }
  return `${JSON.stringify(entries)}\n`
}
