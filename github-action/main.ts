// The steps of action.yml. Node runs these files as they are, with nothing installed, so they import no package.
import { isSupportedNode } from "../entry/node-version.js"
import { audit } from "./audit.ts"
import { installBrowser, prepare } from "./prepare.ts"
import { publish } from "./publish.ts"
import { annotate, setOutputs } from "./runner.ts"

const STEPS: Readonly<Record<string, () => void | Promise<void>>> = {
  node: () => setOutputs({ supported: isSupportedNode(process.versions.node) }),
  prepare,
  browser: installBrowser,
  audit,
  publish,
}

try {
  const step = STEPS[process.argv[2] ?? ""]
  if (step === undefined) throw new Error(`Name one of these steps: ${Object.keys(STEPS).join(", ")}.`)
  await step()
} catch (error) {
  annotate("error", (error as Error).message, { title: "Curbcut" })
  process.exitCode = 1
}
