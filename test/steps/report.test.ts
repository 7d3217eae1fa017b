import { expect, test } from "vitest"
import { reporters as builtIns } from "../../reporters/index.ts"
import report from "../../steps/report/index.ts"
import { clean } from "../reporters/results.ts"

const reporter = (name, render) => ({ name, description: name, file: `${name}.txt`, render })
const throwing = (name, message) => reporter(name, () => Promise.reject(new Error(message)))

function run(formats, reporters, write) {
  const written = []
  const done = report.run(
    { formats },
    {
      results: clean,
      reporters: new Map(reporters.map((each) => [each.name, each])),
      evidence: (file) => `bytes of ${file}`,
      write: write ?? (async (file, content) => void written.push([file, content])),
      signal: new AbortController().signal,
    },
  )
  return { written, done }
}

test("the default report is report.html", async () => {
  const { written, done } = run(report.options.properties.formats.default, builtIns)
  await done
  expect(written).toEqual([["report.html", expect.stringContaining("<title>Passed: Fellside Outfitters")]])
})

test("each named reporter gets the results and the evidence, and is written once", async () => {
  const named = reporter("named", (results, { evidence }) => `${results.status}, ${evidence("a.png")}`)
  const { written, done } = run(["named", "named"], [named, reporter("other", () => "")])
  await done
  expect(written).toEqual([["named.txt", "complete, bytes of a.png"]])
})

test("reporters that throw do not stop the others, and one line names them all", async () => {
  const reporters = [throwing("first", "no ink\nat all"), reporter("sound", () => "ok"), throwing("last", "no paper")]
  const { written, done } = run(["first", "sound", "last"], reporters)
  await expect(done).rejects.toThrow(
    'The report "first" was not written: no ink; The report "last" was not written: no paper',
  )
  expect(written).toEqual([["sound.txt", "ok"]])
})

test("a file that cannot be written is an error that names its report", async () => {
  const { done } = run(["sound"], [reporter("sound", () => "ok")], () => Promise.reject(new Error("disk full")))
  await expect(done).rejects.toThrow('The report "sound" was not written: disk full')
})
