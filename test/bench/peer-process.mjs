// @axe-core/playwright as its README shows it, over a list of pages. It is JavaScript and imports nothing of Curbcut's,
// so that its time is the peer's own. Where the README leaves a choice, this takes the faster way: the pages share
// one context and so its cache, and passes are not written out.

import fs from "node:fs/promises"
import { AxeBuilder } from "@axe-core/playwright"
import { chromium } from "playwright"

const { executablePath, urls, rules, viewport, concurrency } = JSON.parse(await fs.readFile("job.json", "utf8"))
const browser = await chromium.launch({ headless: true, executablePath })
const context = await browser.newContext({ viewport })
const waiting = urls.values()
const results = []

async function work() {
  for (const url of waiting) {
    const page = await context.newPage()
    const response = await page.goto(url)
    const { violations, incomplete, passes } = await new AxeBuilder({ page }).withRules(rules).analyze()
    results.push({ url, status: response.status(), passedRules: passes.length, violations, incomplete })
    await page.close()
  }
}

await Promise.all(Array.from({ length: concurrency }, work))
await browser.close()
await fs.writeFile("results.json", JSON.stringify(results))
