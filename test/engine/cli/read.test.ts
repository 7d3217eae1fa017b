import { execFileSync, spawnSync } from "node:child_process"
import fs from "node:fs"
import { describe, expect, test } from "vitest"
import { page, redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const SHOP = page(
  '<h2>Boots</h2><a href="/care">Boot care</a><button id="add" style="width:90px;height:40px">Add</button>',
)
const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)]

describe("curbcut read", () => {
  test("prints a phrase to a line, keeps a page's text from driving the terminal, and leaves no file", async () => {
    const space = workspace({ "index.html": page("<button>Go\u001b[2J\u202e ##[error]x</button>") })
    const { code, stdout } = await space.curbcut(["read", "index.html"])
    expect(stdout.split("\n")).toEqual([
      "document",
      "main",
      "heading, Test, level 1",
      "button, Go\ufffd ## [error]x",
      "end of main",
      "end of document",
      "",
    ])
    expect([code, fs.readdirSync(space.folder)]).toEqual([0, ["index.html"]])
  })

  test("prints the outline, and takes a picture of one element", async () => {
    const space = workspace({ "index.html": SHOP })
    const { stdout } = await space.curbcut(["read", "index.html", "--summary", "--screenshot=a.png", "--element=#add"])
    expect(stdout).toContain("Headings (2)\n  heading, Test, level 1\n    heading, Boots, level 2\n")
    expect(stdout).toContain("Links (1)\n  link, Boot care\n\nForm fields (1)\n  button, Add\n")
    const [width, height] = sizeOf(fs.readFileSync(space.at("a.png")))
    expect([Math.abs(width - 90), Math.abs(height - 40)].every((error) => error <= 1)).toBe(true)
  })

  test("reads backward, finds, and says that --max has left something out", async () => {
    const flags = ["--direction=backward", "--find=BOOT", "--max=1", "--json"]
    const { code, stdout, stderr } = await workspace({ "a.html": SHOP }).curbcut(["read", "a.html", ...flags])
    const [view] = JSON.parse(stdout).views
    expect(view).toMatchObject({ isCut: true, phrases: [{ at: 3, text: "link, Boot care", kind: "link" }] })
    expect([code, stderr]).toEqual([0, "--max 1 has left the rest out.\n"])
  })

  test("reads with a login, on a device and in a state, and shows no secret", async () => {
    const script = `who.textContent = localStorage.token + " at " + screen.width`
    const echo = `<input id="pw" type="password" aria-label="Key" oninput="out.textContent = 'Got ' + value">`
    const space = workspace({
      "a.html": page(`<p id="who"></p>${echo}<p id="out"></p><script>${script}</script>`),
    })
    const flags = [
      "--local-storage=token=tok3n-of-ann",
      "--device=iphone",
      "--type=#pw=open-sesame",
      "--direction=both",
    ]
    const { code, stdout } = await space.curbcut(["read", "a.html", ...flags, "--screenshot=s.png"])
    expect(stdout).toMatch(
      /\(iphone, loaded\)\n[^]*\$\{STORED_TOKEN\} at 3\d\d\n[^]*\(iphone, typed\)\nHeard on the way/,
    )
    expect(stdout).toContain("\nGot ${SECRET}\n")
    expect(stdout).toContain("Both directions meet the same elements.")
    expect(stdout).not.toMatch(/tok3n|open-ses/)
    expect([code, space.exists("s-1-iphone-loaded.png"), space.exists("s-2-iphone-typed.png")]).toEqual([0, true, true])
  })

  test.each([
    ["/gone", "The server answered 404"],
    ["/orders", "A login wall"],
  ])("does not read what stands in the place of %s", async (address, reason) => {
    const site = await serve({ "/orders": redirect("/login"), "/login": page('<input type="password">') })
    const space = workspace()
    const { code, stdout, stderr } = await space.curbcut(["read", site.origin + address, "--screenshot=a.png"])
    expect([code, stdout, space.exists("a.png")]).toEqual([3, "", false])
    expect(stderr).toContain(reason)
  })

  test("prints what it could read of a page with a lost frame, and ends with 3", async () => {
    const site = await serve({
      "/": page('<iframe title="Map" src="/map"></iframe>'),
      "/map": ({ response }) => (response.destroy(), null),
    })
    const { code, stdout, stderr } = await workspace().curbcut(["read", site.origin])
    expect([code, stdout.includes("frame, Map")]).toEqual([3, true])
    expect(stderr).toMatch(/read only in part.*\/map was not read/)
  })

  test.skipIf(spawnSync("ffmpeg", ["-version"]).status !== 0)(
    "records a box on the element, and a caption",
    async () => {
      const button = '<button style="position:absolute;left:200px;top:300px;width:400px;height:100px">Pay</button>'
      const space = workspace({ "a.html": page(button) })
      expect((await space.curbcut(["read", "a.html", "--find=pay", "--record=v.mp4"])).code).toBe(0)
      const pixelsOf = (crop) =>
        execFileSync("ffmpeg", [
          "-v",
          "error",
          "-i",
          space.at("v.mp4"),
          "-vf",
          `format=rgb24,crop=${crop}`,
          "-frames:v",
          "1",
          "-f",
          "rawvideo",
          "-",
        ])
      const [red, green] = pixelsOf("1:1:400:297")
      expect([red > 150, green < 80]).toEqual([true, true])
      const band = pixelsOf("200:60:0:ih-100")
      expect([band.some((value) => value > 200), band.some((value) => value < 40)]).toEqual([true, true])
    },
  )

  test.each([
    [["missing.html"], "There is no file"],
    [["a.html", "--element=p"], "--element needs --screenshot"],
    [["a.html", "--screenshot=a.gif"], "ends in .png or .jpg"],
    [["a.html", "--record=v.mp4"], "--record needs ffmpeg"],
    [["a.html", "--keep-open"], "needs --live"],
    [["a.html", "--live", "--summary"], "cannot go with --live"],
  ])("refuses %j before it starts a browser", async (words, message) => {
    const { code, stderr } = await workspace({ "a.html": SHOP }).curbcut(["read", ...words], { PATH: "" })
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)])
  })
})
