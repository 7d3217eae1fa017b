import * as fc from "fast-check"
import { describe, expect, it } from "vitest"
import { readView } from "../../../steps/live-reader/read.ts"

// No real screen reader runs here: each test scripts a stand-in.

const DEFAULTS = { direction: "forward", maxPhrases: 300, maxRepeats: 20 } as const

/** `next` gives the place that a move leads to. */
function standIn(phrases, next = (at, step) => at + step) {
  let at = -1
  const say = () => (typeof phrases[at] === "string" ? { text: phrases[at] } : phrases[at])
  return {
    name: "Stand-in",
    begin: async (direction) => ((at = direction === "forward" ? 0 : phrases.length - 1), say()),
    move: async (direction) => ((at = next(at, direction === "forward" ? 1 : -1)), say()),
  }
}

const read = (reader, options = {}) => readView(reader, { ...DEFAULTS, ...options })

describe("with a scripted stand-in reader", () => {
  it("reads to the end in either direction", async () => {
    const phrases = ["Shop. heading 1", "Boots. link", "Pay. button"]
    expect(await read(standIn(phrases))).toMatchObject({ transcript: phrases, findings: [], unchecked: [] })
    expect((await read(standIn(phrases), { direction: "backward" })).transcript).toEqual(phrases.toReversed())
  })

  it("reads a page with nothing on it", async () => {
    expect(await read(standIn([]))).toMatchObject({ transcript: [], findings: [], unchecked: [] })
  })

  it("takes like items for neither the end nor a trap", async () => {
    const phrases = [...Array(12).fill("Add. button"), "Footer"]
    expect(await read(standIn(phrases))).toMatchObject({ transcript: phrases, findings: [], unchecked: [] })
  })

  it("says that it stopped at the cap, but only if something was left", async () => {
    const { transcript, unchecked } = await read(standIn(["a", "b", "c"]), { maxPhrases: 2 })
    expect([transcript, unchecked]).toEqual([["a", "b"], [expect.stringContaining("Raise maxPhrases")]])
    expect((await read(standIn(["a", "b", "c"]), { maxPhrases: 3 })).unchecked).toEqual([])
  })

  it.each([
    "",
    "button",
    "leaving navigation.. link",
    "List with 4 items. Unlabeled image",
    "check box, not checked",
    "edit, blank",
  ])("leaves %j to a person, as an empty announcement", async (phrase) => {
    const { findings, unchecked } = await read(standIn(["Shop", phrase, "Footer"]))
    const message = expect.stringContaining('after "Shop"')
    expect([findings, unchecked]).toMatchObject([[{ rule: "empty-announcement", kind: "review", message }], []])
  })

  it.each(["Pay. button", "leaving list.. Help. link", "button, Pay", "Press the button"])(
    "accepts %j",
    async (phrase) => {
      expect((await read(standIn([phrase]))).findings).toEqual([])
    },
  )

  it("reports an element once, though both directions meet it", async () => {
    const element = { frame: "top", index: 1 }
    const { findings, transcript } = await read(standIn(["Shop", { text: "button", element }]), { direction: "both" })
    expect([findings, transcript]).toMatchObject([[{ element }], ["Shop", "button"]])
  })

  it("finds a loop of any length, keeps it once, and leaves the rest unchecked", async () => {
    const property = fc.asyncProperty(fc.nat(30), fc.integer({ min: 1, max: 30 }), async (lead, length) => {
      const phrases = Array.from({ length: lead + length }, (_, at) => `Phrase ${at}`)
      const looping = standIn([...phrases, "Never reached"], (at) => (at === phrases.length - 1 ? lead : at + 1))
      expect(await read(looping)).toMatchObject({
        transcript: phrases,
        findings: [{ rule: "reader-trap", kind: "review", message: expect.stringContaining(`to "Phrase ${lead}"`) }],
        unchecked: [expect.stringContaining("loop")],
      })
    })
    await fc.assert(property, { seed: 1 })
  })

  it("finds a trap that holds in one direction alone", async () => {
    const oneWay = standIn(["a", "b", "c"], (at, step) => (at === 1 && step < 0 ? 1 : at + step))
    expect(await read(oneWay, { direction: "both" })).toMatchObject({
      transcript: ["a", "b", "c"],
      findings: [{ rule: "reader-trap", message: expect.stringContaining("Reading backward") }],
    })
  })

  it("does not blame the page for a reader that falls silent", async () => {
    expect(await read(standIn(["Shop", ""], () => 1))).toMatchObject({
      transcript: ["Shop"],
      findings: [],
      unchecked: [expect.stringContaining("fell silent")],
    })
  })

  it("keeps what it heard before the reader broke", async () => {
    const breaking = { ...standIn(["Shop"]), move: () => Promise.reject(new Error("It has quit.")) }
    expect(await read(breaking)).toMatchObject({
      transcript: ["Shop"],
      unchecked: [expect.stringContaining("It has quit.")],
    })
  })
})
