// `npm run picture`: takes the README's picture, of the report that the demo has just written.
import { writeFile } from "node:fs/promises"
import path from "node:path"
import { pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { findBrowser } from "../engine/browser/find.ts"

const PICTURE = "docs/report.webp"
const report = path.resolve(process.argv[2] ?? "curbcut-demo/curbcut-report/report.html")

const browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1200 }, colorScheme: "light" })
  await page.goto(pathToFileURL(report).href)
  // WebP takes a fraction of a PNG's bytes.
  const session = await page.context().newCDPSession(page)
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 85 })
  await writeFile(PICTURE, data, "base64")
  console.log(`Wrote ${PICTURE}.`)
} finally {
  await browser.close()
}
