import fs from "node:fs"
import path from "node:path"
import type * as Sarif from "sarif"
import type { Results } from "../schemas/results.ts"
import { annotateAll } from "./annotations.ts"
import { auditedCommit, keepComment } from "./comment.ts"
import { input, isOn, variable } from "./runner.ts"

/** It takes the place of an earlier verdict, which must not stand for this commit. */
const NO_SUMMARY = "## Curbcut: the audit did not finish\n\nThis is not a pass. The job's log says why.\n"

function readReport(name: string): string | undefined {
  const file = path.join(input("report"), name)
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined
}

function footer(): string {
  const job = `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/actions/runs/${variable("GITHUB_RUN_ID")}`
  const report = input("report_url") === "" ? [] : [`[Full report](${input("report_url")})`]
  return [`Commit ${auditedCommit()}`, ...report, `[Log](${job})`].join(" · ")
}

/** Its reporter keeps page text as text, and leaves room for these lines under GitHub's limit for a comment. */
function summaryFor(sarif: Sarif.Log | undefined): string {
  const summary = readReport("summary.md")
  if (summary === undefined) return NO_SUMMARY
  // What comes after the reports, such as a webhook, can still fail the run.
  const code = input("exit_code")
  const isCurrent = String(sarif?.runs[0]?.invocations?.[0]?.exitCode) === code
  return isCurrent ? summary : `**After this was written, the run ended with exit ${code}.** See its log.\n\n${summary}`
}

function readJson<Data>(name: string): Data | undefined {
  const text = readReport(name)
  return text === undefined ? undefined : (JSON.parse(text) as Data)
}

export async function publish(): Promise<void> {
  const [results, sarif] = [readJson<Results>("results.json"), readJson<Sarif.Log>("report.sarif")]
  const text = `${summaryFor(sarif)}\n${footer()}\n`
  fs.appendFileSync(variable("GITHUB_STEP_SUMMARY"), text)
  if (isOn("annotations") && results && sarif) annotateAll(results, sarif)
  if (isOn("comment")) await keepComment(text)
}
