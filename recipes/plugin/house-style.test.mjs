// Run it with: node --test
import assert from "node:assert/strict"
import { test } from "node:test"
import { testPlugin } from "curbcut"

await test("only a heading of too many words is reported", async () => {
  const { findings } = await testPlugin({
    plugin: new URL("house-style.mjs", import.meta.url),
    steps: [{ "short-headings": { maxWords: 2 } }],
    html: "<h1>Our boots</h1><h2>All that you may want to know</h2>",
  })
  assert.deepEqual(
    findings.map(({ rule, html }) => [rule, html]),
    [["heading-length", "<h2>All that you may want to know</h2>"]],
  )
})
