import { writeFile } from "node:fs/promises"
import axe from "axe-core"

const rules = axe
  .getRules()
  .map(({ ruleId, tags, actIds = [], help, description, helpUrl }) => [
    ruleId,
    { tags, act: actIds, help, description, helpUrl },
  ])
await writeFile("steps/axe/rules.json", `${JSON.stringify(Object.fromEntries(rules), null, 2)}\n`)
