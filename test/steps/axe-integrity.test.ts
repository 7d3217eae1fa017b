import fs from "node:fs"
import path from "node:path"
import { expect, test, vi } from "vitest"
import { embed } from "../../scripts/embed.ts"
import { workspace } from "../workspace.ts"

const published = fs.readFileSync(path.resolve(import.meta.dirname, "../../node_modules/axe-core/axe.min.js"), "utf8")

test("the build embeds the recorded axe, and no other", async () => {
  const { at } = workspace({ "same/axe.min.js": published, "altered/axe.min.js": `${published};` })
  expect((await embed.load(`${at("same/axe.min.js")}?text`)).code).toContain("Deque")
  await expect(embed.load(`${at("altered/axe.min.js")}?text`)).rejects.toThrow("SHA-256")
})

test("a run injects no axe that was altered after the build", async () => {
  vi.doMock("axe-core/axe.min.js?text", () => ({ default: `${published};` }))
  await expect(import("../../steps/axe/audit.ts")).rejects.toThrow("axe-core has been altered")
})
