import { expect, test } from "vitest"
import { complete, mayKeep, parse } from "../../../../engine/cli/by-hand/repl-commands.ts"

test("the history keeps commands, and nothing that may be a password", () => {
  const kept = ["next heading", "open example.com/?to=a@b.test", "find type"]
  const dropped = ["type hunter2", "  TYPE hunter2", "tpye hunter2", "hunter2", "open https://ann:hunter2@example.com"]
  expect([...kept, ...dropped].filter(mayKeep)).toEqual(kept)
})

test("Tab completes a command, and then its words", () => {
  expect(complete("pre")).toEqual([["previous", "press"], "pre"])
  expect(complete("n l")).toEqual([["landmark", "link"], "l"])
  expect(complete("type l")).toEqual([[], "l"])
})

test("text to type keeps its spaces", () => {
  expect(parse("type  two words ").rest).toBe(" two words ")
})

test.each([
  ["find", 'Write "find TEXT"'],
  ["screenshot", 'Write "screenshot [element] FILE"'],
  ["activate Buy", "takes nothing"],
  ["\ufffd\ufffdn\0e\0x\0t\0", "UTF-16"],
])("%j is refused", (line, message) => {
  expect(() => parse(line)).toThrow(message)
})
