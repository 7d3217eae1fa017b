import path from "node:path"
import { expect, test } from "vitest"
import { fragmentOf, outputOf } from "../../../steps/content/media/output.ts"
import { audit } from "../../workspace.ts"

test.each([
  ["#t=5", [5, Infinity]],
  ["#t=,2.5", [0, 2.5]],
  ["#t=npt:1:00,1:02", [60, 62]],
  ["#xywh=0,0,9,9&t=1&t=2,4", [2, 4]],
  ["#t=9,3", [0, Infinity]],
  ["#t=soon", [0, Infinity]],
])("the media fragment %s plays %j", (hash, range) => {
  expect(fragmentOf(`https://example.com/a.ogg${hash}`)).toEqual(range)
})

test("what was not heard of a file may be sound or silence", () => {
  const heard = { loud: [0, 0.5], window: 0.5, isWhole: false }
  const recording = { address: "", duration: 600, isLive: false, hasAutoplay: true, loops: false, tracks: [], heard }
  expect(outputOf(recording)).toEqual({ least: 1, most: 600 })
  expect(outputOf({ ...recording, stopped: [[0, 2]] })).toEqual({ least: 1, most: 2 })
})

test("axe's review items on media are settled, and one fault is one defect", { timeout: 120_000 }, async () => {
  const folder = path.resolve(import.meta.dirname, "../../../steps/content/rules")
  const steps = [
    { pages: ["/autoplay-sound/fixtures/no-control.html"] },
    { axe: { rules: ["no-autoplay-audio", "video-caption"] } },
    { content: { rules: ["autoplay-sound", "autoplay-control", "video-captions"] } },
  ]
  const { results } = await audit(folder, steps, { evidence: { screenshots: false } })
  const on = (part) =>
    results.defects
      .filter(({ occurrences }) => occurrences.some(({ html }) => html.includes(part)))
      .map(({ rule, kind }) => `${rule} ${kind}`)

  expect(on('"_tone.ogg" autoplay="" data-expect')).toEqual(["autoplay-sound violation"])
  expect(on("_silent-track.webm")).toEqual([])
  expect(on("muted")).toEqual(["video-caption review"])
})
