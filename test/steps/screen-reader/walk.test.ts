import { build } from "rolldown"
import { expect, test } from "vitest"
import { embed } from "../../../scripts/embed.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const PLUGIN = `import { walk } from "./walk.js"
const tagOf = (scope, ref) => scope.element(ref).localName
export default { apiVersion: 1, steps: [{
  name: "walker", kind: "check", version: 1, description: "For a test.",
  async run(_, context) {
    const { stops } = await walk(context.frame)
    const told = stops.map(async ({ text, frame, element }) => text + " @ " + (await frame.evaluate(tagOf, element)))
    return { findings: [], transcript: await Promise.all(told) }
  },
}] }`

test("each stop of a walk leads to its element, in whichever frame that is", async () => {
  const here = workspace({ "walker.mjs": PLUGIN, "package.json": '{ "type": "module" }' })
  await build({ input: "steps/screen-reader/walk.ts", plugins: [embed], output: { file: here.at("walk.js") } })
  const site = await serve({ "/": page('<iframe title="Inner" srcdoc="<b>Bold</b><button>Go</button>"></iframe>') })
  const { view } = await here.audit(site, ["walker"], { plugins: ["./walker.mjs"] })
  expect(view().transcript.slice(3, -2)).toEqual([
    "frame, Inner @ iframe",
    "Bold @ b",
    "button, Go @ button",
    "end of frame, Inner @ iframe",
  ])
})
