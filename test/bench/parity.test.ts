import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { page, serve } from "../sites.ts"
import { differences } from "./parity.ts"

const BODY = `<p id="a">A</p><p id="b">B</p><iframe srcdoc="<i>In a frame</i>"></iframe>
  <div><template shadowrootmode="open"><b>In a shadow root</b></template></div>`

async function compare(ours, theirs) {
  const { origin } = await serve({ "/": page(BODY) })
  const complete = (side) => side.map((each) => ({ url: origin, rule: "region", kind: "violation", ...each }))
  const { path } = await Effect.runPromise(findBrowser())
  const found = await differences(complete(ours), complete(theirs), path)
  return found.map((line) => line.replace(`${origin}: `, ""))
}

const on = (...path) => ({ path })

test("different selectors for one element are the same finding, in frames and shadow roots too", async () => {
  const ours = [on("#a"), on("iframe", "i"), on("div", ":host > b")]
  expect(await compare(ours, [on("main > div", "b"), on("h1 + p"), on("[srcdoc]", "body > i")])).toEqual([])
})

test("a selector of the peer's that matches several elements stands for one of them", async () => {
  expect(await compare([on("#a"), on("#b")], [on("p"), on("#a")])).toEqual([])
  expect(await compare([on("#a"), on("#b")], [on("p")])).toEqual(["violation region on #b: only Curbcut found it."])
})

test("an element that a script draws after the load is found, at each fragment of an address", async () => {
  const script = "const id = location.hash.slice(1); setTimeout(() => (document.body.id = id), 300)"
  const { origin } = await serve({ "/": page(`<script>${script}</script>`) })
  const side = ["#one", "#two"].map((id) => ({ url: `${origin}/${id}`, rule: "region", kind: "violation", ...on(id) }))
  expect(await differences(side, side, (await Effect.runPromise(findBrowser())).path)).toEqual([])
})

test.each([
  ["element", on("#b"), "violation region on #b"],
  ["rule", { ...on("#a"), rule: "label" }, "violation label on #a"],
  ["kind", { ...on("#a"), kind: "review" }, "review region on #a"],
])("a finding of another %s is a difference", async (_, theirs, described) => {
  expect(await compare([on("#a")], [theirs])).toEqual([
    "violation region on #a: only Curbcut found it.",
    `${described}: only the peer found it.`,
  ])
})

test("a selector of Curbcut's must match exactly one element", async () => {
  expect(await compare([on("p"), on("#gone")], [])).toEqual([
    "violation region on p: Curbcut's selector matches 2 elements.",
    "violation region on #gone: Curbcut's selector matches 0 elements.",
  ])
})
