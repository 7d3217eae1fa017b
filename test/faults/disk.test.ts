import { spawnSync } from "node:child_process"
import fs from "node:fs"
import { expect, onTestFinished, test } from "vitest"
import { writeWhole } from "../../engine/files.ts"
import { workspace } from "../workspace.ts"
import { AXE, isLinux, PAGES, project, RUN, wood } from "./runs.ts"

const BLOCK = 4096

/** Mounts a small disk, which can be filled but for `spare` bytes. Only root may, so others skip the test. */
function smallDisk(folder, skip) {
  fs.mkdirSync(folder)
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", "size=8m", "tmpfs", folder])
  skip(status !== 0, "cannot mount a tmpfs")
  onTestFinished(() => void spawnSync("umount", ["--lazy", folder]))
  const ballast = `${folder}/ballast`
  return {
    fill(spare = 0) {
      const { bavail, bsize } = fs.statfsSync(folder)
      fs.appendFileSync(ballast, Buffer.alloc(bavail * bsize - spare))
    },
    free: () => fs.rmSync(ballast),
  }
}

test.runIf(isLinux)("a file that does not fit leaves the old one as it was, and nothing beside it", () => {
  const { folder, read } = workspace({ "known.json": "old" })
  const code = `import { writeWhole } from "${new URL("../../engine/files.ts", import.meta.url).href}"
    await writeWhole("known.json", "x".repeat(100_000))`
  const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "--input-type=module", "-e", code]
  expect(spawnSync("sh", limited, { cwd: folder, encoding: "utf8" }).stderr).toContain("EFBIG")
  expect([read("known.json"), fs.readdirSync(folder)]).toEqual(["old", ["known.json"]])
})

test.runIf(isLinux)("a file that is replaced keeps its permissions, and the link to it", async () => {
  const { at, read } = workspace({ "known.json": "old" })
  fs.chmodSync(at("known.json"), 0o660)
  fs.symlinkSync("known.json", at("link.json"))
  await writeWhole(at("link.json"), "new")
  expect([read("known.json"), fs.statSync(at("known.json")).mode & 0o777]).toEqual(["new", 0o660])
})

test("a run whose store fills the disk stops with a clear error, and resumes once there is room", async ({ skip }) => {
  const site = await wood(({ path }) => path === "/cedar" && site.loads(path).length === 1 && disk.fill())
  const folder = project(site)
  const disk = smallDisk(folder.at(".curbcut"), skip)
  const full = { code: 1, stdout: "", stderr: expect.stringMatching(/store\.db failed.*Free some space/) }
  expect(await folder.curbcut()).toMatchObject(full)
  expect(folder.list("out")).toEqual([])
  await folder.expectNoProcess()
  disk.free()
  expect((await folder.curbcut(["resume"])).code).toBe(2)
  expect([folder.results().results.status, folder.results().occurrences().length]).toEqual(["complete", PAGES.length])
})

test("a baseline and then a report that do not fit are not half written, and resume writes them", async ({ skip }) => {
  const site = await wood()
  const folder = project(site, [{ pages: ["/ash"] }, AXE, { baseline: "kept/known.json" }])
  const [kept, out] = [smallDisk(folder.at("kept"), skip), smallDisk(folder.at("out"), skip)]
  const old = '{ "format": 1, "defects": [] }'
  folder.write("kept/known.json", old)
  kept.fill()
  const stopped = await folder.curbcut([...RUN, "--update-baseline"])
  expect(stopped).toMatchObject({ code: 1, stderr: expect.stringMatching(/known\.json.*no space.*resume/) })
  expect([folder.read("kept/known.json"), folder.list("kept")]).toEqual([old, ["ballast", "known.json"]])
  expect(folder.results().results.status).toBe("failed")

  kept.free()
  fs.rmSync(folder.at("out/report.html"))
  // Room for results.json, and for a part of the report.
  out.fill(4 * BLOCK)
  const stoppedAgain = await folder.curbcut(["resume"])
  expect(stoppedAgain).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot write to .*out.*resume/) })
  expect(folder.list("out")).toEqual(["ballast", "evidence"])

  out.free()
  expect((await folder.curbcut(["resume"])).code).toBe(0)
  expect(JSON.parse(folder.read("kept/known.json")).defects).toHaveLength(1)
  expect([folder.list("out"), site.loads("/ash").length]).toEqual([["evidence", "report.html", "results.json"], 1])
})
