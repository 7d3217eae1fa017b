import fs from "node:fs"
import { createRequire } from "node:module"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { afterAll, expect, test } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { page as html, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"
import { differencesIn } from "./oracle/differences.ts"

const ORDINARY = fs.readFileSync(new URL("ordinary.html", import.meta.url), "utf8")
const LIBRARY = createRequire(import.meta.url).resolve("@guidepup/virtual-screen-reader/browser.js")

const browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
afterAll(() => browser.close())

const READ_BY_LIBRARY = `(async () => {
  const { virtual } = await import("/library.js")
  await virtual.start({ container: document.body })
  do await virtual.next()
  while (virtual.activeNode !== document.body)
  return virtual.spokenPhraseLog()
})()`

test("on an ordinary page, the transcript is that of the library's public API", async () => {
  const library = { headers: { "content-type": "text/javascript" }, body: fs.readFileSync(LIBRARY) }
  const site = await serve({ "/": ORDINARY, "/library.js": library })
  const page = await browser.newPage()
  await page.goto(site.origin)
  const expected = await page.evaluate(READ_BY_LIBRARY)
  expect(expected.length).toBeGreaterThan(100)
  expect((await audit(site, ["screen-reader"])).view().transcript).toEqual(expected)
})

test("where the library alone goes wrong, the transcript agrees with Chromium's accessibility tree", async () => {
  const page = await browser.newPage()
  await page.setContent(
    html(
      `<div><template shadowrootmode="open"><h2>In <slot name="a"></slot></h2><slot name="b">Fallback</slot></template>
         <b slot="a">slot</b>Unslotted</div>
       <div style="visibility:hidden">Invisible <span style="visibility:visible">Visible</span></div>
       <div hidden style="display:block">Shown after all</div><div hidden="until-found">Not yet found</div>
       <div inert>Inert</div><noscript>No script</noscript><canvas>Canvas fallback</canvas>
       <details><summary>More</summary>Folded</details>
       <button class="icon"></button><h3>Copy <button aria-label="the path"><i></i></button></h3>
       <h4>Line<br>break</h4><a href="">Here</a><iframe title="Frame" srcdoc=""></iframe>
       <div aria-owns="moved" hidden></div><div id="moved">Stays</div>`,
      '<style>.icon::before { content: "\\2716" / "Close" }</style>',
    ),
  )
  const { compared, differences } = await differencesIn(page)
  expect(compared).toBeGreaterThan(25)
  expect(differences).toEqual([])
})
