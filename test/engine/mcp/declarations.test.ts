import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { isLoopback } from "../../../engine/allow/origins.ts"
import { steps } from "../../../steps/index.ts"

const sourceOf = (name) =>
  fs
    .globSync(path.resolve(import.meta.dirname, `../../../steps/${name}/**/*.ts`))
    .map((file) => fs.readFileSync(file, "utf8"))
    .join("\n")

test.each(steps)(
  "$name declares the files and powers that its code uses, which an assistant's limits go by",
  (step) => {
    const source = sourceOf(step.name)
    const hasPower = /node:(child_process|net|https?)"|\bprocess\.env\b|\b(reserveModel|askOnce|post)[(<]/.test(source)
    expect(step.power !== undefined).toBe(hasPower)
    const declaresFiles = "reads" in step || "opens" in step
    if (!hasPower) expect(declaresFiles).toBe(source.includes('"node:fs'))
  },
)

test("loopback is told by spelling, so a name that could resolve elsewhere is not", () => {
  const near = ["localhost", "app.localhost", "127.0.0.1", "127.8.0.1", "[::1]", "0.0.0.0"]
  const far = ["localhost.example.com", "127.0.0.1.example.com", "notlocalhost", "[2002:7f00:1::]", "10.0.0.1", ""]
  expect([...near, ...far].filter(isLoopback)).toEqual(near)
})
