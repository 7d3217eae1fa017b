import fs from "node:fs"
import path from "node:path"
import { input, runNode, setOutputs } from "./runner.ts"

export async function audit(): Promise<void> {
  const report = input("report")
  // An absolute path, and a value that is joined to its flag, cannot be taken for a flag.
  const site = input("site") === "" ? [] : [`--site=${input("site")}`]
  const words = ["run", path.resolve(input("recipe")), ...site, `--out=${report}`, "--report=html,summary,sarif"]
  setOutputs({
    "exit-code": await runNode([input("bin"), ...words]),
    "has-results": fs.existsSync(path.join(report, "results.json")),
    "has-sarif": fs.existsSync(path.join(report, "report.sarif")),
    "has-cache": fs.existsSync(input("results")),
  })
}
