import { spawn } from "node:child_process"
import { on, once } from "node:events"
import fs from "node:fs"
import * as Effect from "effect/Effect"
import { describe, expect, it, onTestFinished } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { thisMachine } from "../../../steps/live-reader/machine.ts"
import { checkPrerequisites } from "../../../steps/live-reader/prerequisites.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

// A machine has room for one Orca, so all that starts one, or anything of that name, is in this file.

const hasWindows =
  process.platform === "linux" && (await Effect.runPromise(Effect.isSuccess(findBrowser({ headed: true }))))
const hasOrca =
  hasWindows &&
  (await checkPrerequisites("orca", { ...thisMachine(), env: {} }).then(
    () => true,
    () => false,
  ))

/** Runs on a display of its own. `left` lists the run's processes, by a variable that they all inherit. */
function start(site, steps) {
  const folder = workspace({ "recipe.yaml": JSON.stringify({ version: 1, name: "test", site: site.origin, steps }) })
  const run = folder.start(["run", "recipe.yaml", "--out", "out"], { DISPLAY: "", TMPDIR: folder.folder })
  const left = () =>
    fs.readdirSync("/proc").flatMap((id) => {
      try {
        const isOurs = fs.readFileSync(`/proc/${id}/environ`, "utf8").includes(`TMPDIR=${folder.folder}`)
        return isOurs ? [fs.readFileSync(`/proc/${id}/comm`, "utf8").trim()] : []
      } catch {
        return []
      }
    })
  return { ...run, left, read: () => summarize(JSON.parse(folder.read("out/results.json"))) }
}

it.runIf(hasWindows)("leaves a running Orca alone", async () => {
  const theirs = spawn(process.execPath, ["-e", 'process.title = "orca"; console.log(); process.stdin.resume()'])
  onTestFinished(async () => {
    if (theirs.kill()) await once(theirs, "exit")
  })
  await once(theirs.stdout, "data")
  const site = await serve({ "/": page() })
  const { code, stderr } = await start(site, ["live-reader"]).done
  expect([code, stderr]).toEqual([1, expect.stringContaining("Orca is already running")])
  expect([theirs.exitCode, theirs.signalCode]).toEqual([null, null])
})

describe.runIf(hasOrca)("with the real Orca", { timeout: 300_000 }, () => {
  it("reads a page both ways, beside the virtual reader, and stops all that it started", async () => {
    const site = await serve({ "/": page(`<p>Salt &amp; pepper</p><p>Again</p><p>Again</p>${NAMELESS}`) })
    const run = start(site, ["screen-reader", { "live-reader": { direction: "both" } }])
    expect(await run.done).toMatchObject({ code: 0 })
    const { view, results } = run.read()
    const spoken = [/Test.*heading/, /Salt (&|and) pepper/, /Again/, /Again/, /button/]
    expect(view().otherTranscripts["live-reader"]).toEqual(spoken.map((words) => expect.stringMatching(words)))
    const occurrences = [{ html: expect.stringContaining("nameless") }]
    expect(results.defects).toMatchObject([{ rule: "empty-announcement", kind: "review", occurrences }])
    await expect.poll(run.left, { timeout: 10_000 }).toEqual([])
  })

  it("reports a carousel that never ends, and reads a modal dialog to its end", async () => {
    const trap = `<div id="reel"><p><a href="/">First</a></p><p><a href="/">Second</a></p><p><a href="/">Third</a></p></div>
      <p>Beyond</p><script>reel.addEventListener("focusin", ({ target }) => {
        if (target.parentNode !== reel.firstChild) reel.append(reel.firstChild)
      })</script>`
    const modal = "<dialog id=d><p>Offer</p><button>Close</button></dialog><script>d.showModal()</script>"
    const site = await serve({ "/": page(trap), "/modal": page(modal) })
    const run = start(site, [{ pages: ["/", "/modal"] }, { "live-reader": { maxRepeats: 4 } }])
    expect(await run.done).toMatchObject({ code: 3 })
    const { view, results } = run.read()
    expect(view()).toMatchObject({ status: "partial", reason: expect.stringContaining("loop") })
    expect(results.defects).toMatchObject([{ rule: "reader-trap", kind: "review" }])
    expect(view("/modal").transcript).toEqual([expect.stringContaining("Offer"), expect.stringContaining("Close")])
  })

  it("reads by hand, and keeps the page and Orca open until Enter", async () => {
    const site = await serve({ "/": page("<p>One</p>") })
    const { child, done } = workspace().start(["read", site.origin, "--live", "--keep-open"], { DISPLAY: "" })
    for await (const [told] of on(child.stderr, "data", { close: ["end"] })) if (told.includes("stay open")) break
    expect(await thisMachine().ask("ps", "-A", "-o", "comm=")).toMatch(/^orca$/m)
    child.stdin.write("\n")
    expect(await done).toMatchObject({ code: 0, stdout: expect.stringMatching(/Test.*heading.*\nOne\n$/) })
  })

  it("starts and stops in the repl, and jumps, activates and types", async () => {
    const body = `<button onclick="said.textContent = 'Added'">Add</button><p id="said" role="status"></p>
      <p><input aria-label="Note" oninput="document.title = value"></p>`
    const { child, done } = workspace().start(["repl", (await serve({ "/": page(body) })).origin], { DISPLAY: "" })
    child.stdin.end(
      ["reader start", "next field", "activate", "next field", "type hi", "reader stop", "info"].join("\n"),
    )
    expect(await done).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Add\W+button.*Added.*Note.*Title +hi/s),
    })
  })

  it("stops Orca, the display and the bus on Ctrl-C", async () => {
    const run = start(await serve({ "/": page("<p>One</p><p>Two</p>") }), ["live-reader"])
    await expect.poll(run.left, { timeout: 60_000 }).toContain("speech-dispatch")
    run.child.kill("SIGINT")
    expect(await run.done).toMatchObject({ code: 130 })
    await expect.poll(run.left, { timeout: 10_000 }).toEqual([])
  })
})
