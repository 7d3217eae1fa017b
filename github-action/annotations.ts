import type * as Sarif from "sarif"
import type { Results } from "../schemas/results.ts"
import { annotate, type Level } from "./runner.ts"

/** GitHub shows no more of each level for one step. */
const MOST_OF_A_LEVEL = 10

interface Annotation {
  readonly level: Level
  readonly message: string
  readonly properties: Readonly<Record<string, string | number>>
}

/** Without SARIF's escapes for braces and brackets. */
const textOf = ({ text = "" }: Sarif.Message): string => text.replace(/\\([\\[\]])|([{}])\2/g, "$1$2")

function placeOf({ locations }: Sarif.Result): Annotation["properties"] {
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {}
  const line = region?.startLine ?? 1
  return { file: decodeURIComponent(artifactLocation?.uri ?? ""), line, endLine: region?.endLine ?? line }
}

/** From the SARIF report, which has already placed each violation in the repository, the most urgent first. */
export function annotateAll({ gate }: Results, { runs: [run] }: Sarif.Log): void {
  const failing = new Set(gate.verdicts.flatMap(({ passed, defects }) => (passed ? [] : defects)))
  const violations = (run?.results ?? []).flatMap((result): Array<Annotation> => {
    const isFailing = failing.has(result.partialFingerprints?.["primaryLocationLineHash"] ?? "")
    if (!isFailing && result.baselineState === "unchanged") return []
    const properties = { title: `Curbcut: ${result.ruleId}`, ...placeOf(result) }
    return [{ level: isFailing ? "error" : "warning", message: textOf(result.message), properties }]
  })
  const shortfalls = (run?.invocations?.[0]?.toolExecutionNotifications ?? [])
    .filter(({ level }) => level === "error")
    .map(({ message }): Annotation => ({
      level: "error",
      message: textOf(message),
      properties: { title: "Curbcut: not audited in full" },
    }))
  for (const alike of Map.groupBy([...violations, ...shortfalls], ({ level }) => level).values()) {
    for (const { level, message, properties } of alike.slice(0, MOST_OF_A_LEVEL)) annotate(level, message, properties)
  }
}
