import { describe, expect, test } from "vitest"
import { page, redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

async function repl(words, commands, space = workspace()) {
  const { child, done } = space.start(["repl", ...words])
  child.stdin.end(commands.join("\r\n"))
  const { stdout, ...rest } = await done
  return { ...rest, stdout, lines: stdout.trimEnd().split("\n") }
}

describe("curbcut repl", () => {
  test("moves, jumps, finds and tells of the page, from commands with a byte order mark and comments", async () => {
    const space = workspace({ "a.html": page('<a href="b.html">Care</a><h2>Size</h2><input aria-label="Feet">') })
    const moves = ["next landmark", "n 2", "next field", "previous heading", "find CARE", "last", "bottom", "next"]
    const commands = ["\ufeffopen a.html", "", "# a comment", ...moves, "info", "screenshot a.png", "quit", "bogus"]
    const { code, lines, stdout } = await repl([], commands, space)
    expect(lines.slice(1, 11)).toEqual([
      "document",
      "main",
      "heading, Test, level 1",
      "link, Care",
      "textbox, Feet",
      "heading, Size, level 2",
      "link, Care",
      "link, Care",
      "end of document",
      "(end of the page)",
    ])
    expect(stdout).toMatch(/Holds +2 headings, 1 landmark, 1 link, 1 field/)
    expect([code, space.exists("a.png")]).toEqual([0, true])
  })

  test("hears what it does, keeps its place as the page changes, and goes into a dialog and out", async () => {
    const site = await serve({
      "/": page(`<button onclick="this.before(document.createElement('hr')); out.textContent = '1 added'">Add</button>
        <button onclick="box.showModal()">Edit</button><p id="out" role="status"></p>
        <dialog id="box" aria-label="Size"><button>Save</button></dialog>`),
    })
    const commands = ["find add", "a", "next", "a", "previous", "press Escape", "previous"]
    const { code, lines } = await repl([site.origin], commands)
    expect(lines.slice(2, 6)).toEqual(["button, Add", expect.any(String), expect.any(String), "button, Edit"])
    expect(lines).toContain("polite: 1 added")
    expect(lines.slice(-4)).toEqual([
      "focus: button, Save",
      expect.stringMatching(/^dialog, Size/),
      "focus: button, Edit",
      "button, Add",
    ])
    expect(code).toBe(0)
  })

  test("signs in by hand, stays signed in, and shows the password nowhere", async () => {
    const site = await serve({
      "/login": page(
        '<form action="/enter"><input type="password" name="key" aria-label="Key"><button>Go</button></form>',
      ),
      "/enter": ({ url }) => ({
        status: 302,
        headers: { location: "/home", "set-cookie": `key=${url.searchParams.get("key")}` },
      }),
      "/home": ({ headers }) =>
        headers.cookie === "key=open-sesame" ? page("<p>Hello open-sesame</p>") : redirect("/login"),
    })
    const commands = ["next field", "type open-sesame", "next field", "activate", "open /home", "find hello", "log"]
    const { code, stdout, stderr } = await repl([`${site.origin}/login`, "--json"], commands)
    const exchanges = JSON.parse(stdout).commands
    expect(exchanges[4].output.slice(-2)).toEqual([`Page: Test (${site.origin}/home)`, "document"])
    expect(exchanges[6]).toMatchObject({ command: "find", output: ["Hello ${SECRET}"] })
    expect([code, stdout + stderr]).toEqual([0, expect.not.stringContaining("sesame")])
  })

  test("gives stored values to the first site alone", async () => {
    const shows = page('<p id="out"></p><script>out.textContent = "Theme " + localStorage.theme</script>')
    const [first, second] = [await serve({ "/": shows }), await serve({ "/": shows })]
    const commands = ["find theme", `open ${second.origin}`, "find theme"]
    const { lines } = await repl([first.origin, "--local-storage=theme=dark"], commands)
    expect(lines.filter((line) => line.startsWith("Theme"))).toEqual(["Theme dark", "Theme undefined"])
  })

  test.each([
    ["an error page", ["find gone", "activate"], 3, "Line 2: The server answered 500"],
    ["a login wall", ["open /orders"], 3, "Line 1: A login wall"],
    ["a link to another site", ["find away", "activate"], 3, "outside the site"],
    ["text for what is no field", ["next link", "type hello"], 1, "not on a field that takes text"],
  ])("ends at %s", async (_, commands, exit, message) => {
    const other = await serve({ "/": page("<h2>Not the page</h2>") })
    const site = await serve({
      "/": page(`<a href="/gone">Gone</a> <a href="${other.origin}">Away</a><h2>Not reached</h2>`),
      "/gone": { status: 500, body: page("<h2>Not the page</h2>") },
      "/orders": redirect("/login"),
      "/login": page('<h2>Not the page</h2><input type="password">'),
    })
    const { code, stdout, stderr } = await repl([site.origin], [...commands, "find not"])
    expect([code, stderr]).toEqual([exit, expect.stringContaining(message)])
    expect([stdout, other.requests]).toEqual([expect.not.stringContaining("Not"), []])
  })

  test("names the line of a mistake without repeating it", async () => {
    const { code, stdout, stderr } = await repl([], ["help", "tpye open-sesame"])
    expect(stdout).toContain("reader start [NAME]|stop")
    expect([code, stderr]).toEqual([1, 'Line 2: There is no such command. Did you mean "type"?\n'])
  })
})
