import { execFile } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { text as bodyOf } from "node:stream/consumers"
import { promisify, stripVTControlCharacters } from "node:util"
import vm from "node:vm"
import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { Source } from "../../../reporters/regression/source.ts"
import { NAMELESS, page, redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { clean, defect, occurrence, resultsOf, saying, view } from "../results.ts"
import { baselined, forAnyText, isUnprintable, render } from "./render.ts"

const MODULES = path.resolve(import.meta.dirname, "../../../node_modules")
const PASSWORD = "correct horse battery"
const MENDED = NAMELESS.replace("></", ">Go</")

const RUNNERS = {
  playwright: {
    command: ["@playwright/test/cli.js", "test", "playwright.spec", "--reporter=json,line"],
    outcomes: (report) =>
      report.suites[0].suites.flatMap(({ specs }) => specs).map(({ tests }) => tests[0].results[0].status),
  },
  vitest: {
    command: [
      "vitest/vitest.mjs",
      "run",
      "vitest.test",
      "--reporter=json",
      "--reporter=dot",
      "--outputFile=report.json",
    ],
    outcomes: (report) => report.testResults[0].assertionResults.map(({ status }) => status),
  },
}

/** Runs the generated file as its user would. */
async function runTests(space, name, variables) {
  if (!space.exists("node_modules")) fs.symlinkSync(MODULES, space.at("node_modules"), "junction")
  const {
    command: [script, ...parameters],
    outcomes,
  } = RUNNERS[name]
  const browser = await Effect.runPromise(findBrowser())
  const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("VITEST"))
  const env = {
    ...Object.fromEntries(inherited),
    CURBCUT_BROWSER: browser.path,
    PLAYWRIGHT_JSON_OUTPUT_FILE: "report.json",
    ...variables,
  }
  const run = promisify(execFile)(process.execPath, [path.join(MODULES, script), ...parameters], {
    cwd: space.folder,
    env,
  })
  const { code = 0, stdout, stderr } = await run.catch((error) => error)
  const report = space.read("report.json")
  return { code, outcomes: outcomes(JSON.parse(report)), output: stripVTControlCharacters(stdout + stderr) }
}

async function generate(site, steps, variables) {
  const report = ["playwright", "vitest"]
  const recipe = { version: 1, name: "shop", site: site.origin ?? site, steps: [...steps, "axe", { report }] }
  const space = workspace({ "curbcut.yaml": JSON.stringify(recipe), "public/index.html": page(NAMELESS) })
  const { code, stderr } = await space.curbcut(["run", "--out", "out"], variables)
  expect(code, stderr).toBe(2)
  return space
}

/** `menu` is shown on a narrow screen, to a member, after a click. */
async function membersSite(menu) {
  const form =
    '<form method="post"><label>Email <input name="e"></label><label>Password <input type="password" name="p"></label><button>Sign in</button></form>'
  const account = () =>
    page(
      `<p id="me">Member</p><button style="padding:20px" onclick="menu.hidden = innerWidth > 500">Menu</button><div id="menu" hidden>${site.menu}</div>`,
    )
  const site = await serve({
    "/": page(),
    async "/login"({ method, response }) {
      const isRight = method === "POST" && new URLSearchParams(await bodyOf(response.req)).get("p") === PASSWORD
      return isRight ? { status: 303, headers: { location: "/account", "set-cookie": "member=yes" } } : page(form)
    },
    "/account": ({ headers }) =>
      headers.cookie === "member=yes"
        ? {
            status: site.status,
            body: account().replace("<title>", '<meta name="viewport" content="width=device-width"><title>'),
          }
        : redirect("/login"),
  })
  return Object.assign(site, { menu, status: 200 })
}

const MEMBER_STEPS = [
  {
    auth: {
      url: "/login",
      do: [
        { type: { label: "Email", text: "qa@shop.example" } },
        { type: { label: "Password", text: "${SHOP_PASSWORD}" } },
        { click: { role: "button", name: "Sign in" } },
      ],
      signedIn: "#me",
    },
  },
  { pages: ["/account"] },
  { device: ["iphone"] },
  { state: { name: "menu", pages: ["/account"], do: [{ click: { role: "button", name: "Menu" } }] } },
]

describe.for(Object.keys(RUNNERS))("under %s", { timeout: 300_000 }, (name) => {
  test("a test behind a login and in a state is red, then green once mended, and never green unchecked", async () => {
    const site = await membersSite(NAMELESS)
    const secrets = { SHOP_PASSWORD: PASSWORD, CURBCUT_LOGIN_EMAIL: "qa@shop.example" }
    const space = await generate(site, MEMBER_STEPS, secrets)
    for (const file of ["playwright.spec.mjs", "vitest.test.mjs", "results.json"]) {
      expect(space.read(`out/${file}`)).not.toMatch(/correct horse|qa@shop/)
    }
    const fails = async (reason, variables) => {
      const { code, output } = await runTests(space, name, { ...secrets, ...variables })
      expect([code, output]).toEqual([1, expect.stringContaining(reason)])
    }
    await fails("button.nameless fails button-name.")

    const preview = await membersSite(MENDED)
    const CURBCUT_SITE = preview.origin
    expect(await runTests(space, name, { ...secrets, CURBCUT_SITE })).toMatchObject({ code: 0, outcomes: ["passed"] })

    await fails("The login failed: the page does not have", { CURBCUT_SITE, SHOP_PASSWORD: "wrong" })
    await fails("variable SHOP_PASSWORD is not set", { CURBCUT_SITE, SHOP_PASSWORD: "" })
    preview.menu = `<div hidden>${NAMELESS}</div>`
    await fails("The page does not show button.nameless", { CURBCUT_SITE })
    Object.assign(preview, { menu: MENDED, status: 500 })
    await fails("/account answered 500", { CURBCUT_SITE })
  })

  test("the tests of a served folder need its address", async () => {
    const space = await generate("public", [])
    expect((await runTests(space, name)).output).toContain("variable CURBCUT_SITE is not set")
    const moved = await serve({ "/": redirect("/login"), "/login": page(MENDED) })
    expect((await runTests(space, name, { CURBCUT_SITE: moved.origin })).output).toContain(
      "/login, not /, so nothing was checked",
    )
  })
})

test(
  "each action is replayed, headers go to the site alone, and only the test's own element counts",
  { timeout: 300_000 },
  async () => {
    const other = await serve(() => ({ status: 204 }))
    let button = NAMELESS
    const widget = () =>
      page(`<label>Size <select id="size"><option>S<option>L</select></label> <label>Code <input id="code"></label>
      <details><summary style="padding:20px">More</summary><p id="tip" onmouseover="this.title='seen'">Tip</p></details>
      <img alt="" src="/away"><div id="host"></div>
      <script>
        code.onkeydown = ({ key }) => {
          if (key !== "Enter" || size.value + code.value + tip.title + localStorage.plan !== "Lab1seengold") return
          history.pushState(null, "", "/done?step=2")
          host.innerHTML = '<p>Ready</p><iframe title="Frame" src="/frame"></iframe>'
        }
      </script>`)
    const site = await serve(({ path: address, headers }) => {
      if (headers.authorization !== "Bearer t0ken-of-the-test") return { status: 401, body: page() }
      if (address === "/away") return redirect(other.origin)
      const shadow = `<div id="part"><template shadowrootmode="open">${button}</template></div>`
      return address === "/frame"
        ? `<!doctype html><html lang="en"><title>Frame</title>${shadow}<p>${NAMELESS.replace("nameless", "second")}`
        : widget()
    })
    const actions = [
      { storage: { local: { plan: "gold" } } },
      { select: { label: "Size", option: "L" } },
      { open: { selector: "summary", target: "#tip" } },
      { hover: "#tip" },
      { type: { label: "Code", text: "ab1" } },
      { press: "Enter" },
      { wait: { text: "Ready", url: "/done" } },
    ]
    const steps = [
      { auth: { headers: { Authorization: "Bearer ${TOKEN}" } } },
      { state: { name: "done", do: actions } },
    ]
    const variables = { TOKEN: "t0ken-of-the-test", CURBCUT_DONE_PLAN: "gold" }
    const space = await generate(site, steps, variables)
    const { defects } = JSON.parse(space.read("out/results.json"))
    const selectors = defects
      .filter(({ kind }) => kind === "violation")
      .map(({ occurrences }) => occurrences[0].selector)
    expect(selectors).toContain("iframe >>> #part >>> button.nameless")

    button = MENDED
    other.requests.length = 0
    const { outcomes, output } = await runTests(space, "vitest", variables)
    expect(outcomes, output).toEqual(selectors.map((selector) => (selector.endsWith("nameless") ? "passed" : "failed")))
    expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]))
  },
)

test("the results hold a login's options, with no secret that the recipe spells out", async () => {
  const headers = { "X-Key": "literal-key", Cookie: "a=${PATH:-literal-default}", "X-Mixed": "literal ${PATH}" }
  const auth = { url: "/?token=literal-token", headers, do: [{ storage: { local: { jwt: "literal-jwt" } } }] }
  const { results } = await workspace().audit(await serve({ "/": page() }), [{ auth }, "axe"])
  expect(results.run.variables).toEqual(["PATH"])
  expect(results.run.steps[0].options).toEqual({
    url: "(not shown)",
    headers: { "X-Key": "(not shown)", Cookie: "a=${PATH}", "X-Mixed": "(not shown)" },
    do: [{ storage: { local: { jwt: "(not shown)" } } }],
  })
})

/** Evaluates a generated file with a runner that only notes what it is given. */
async function declared(results) {
  const code = await render("vitest", results)
  const noted = { tests: [], todos: [] }
  const note = Object.assign((title) => noted.tests.push(title), { todo: (title) => noted.todos.push(title) })
  const runner = { test: note, describe: (_, body) => body(), beforeAll() {}, vi: { setConfig() {} } }
  vm.runInNewContext(code.replace(/^import .*$/gm, ""), runner)
  return { code, ...noted }
}

test("what is waived has no test, and what no test can reach is a todo", async () => {
  expect((await declared(baselined)).tests.map((title) => /\((\w+)\)$/.exec(title)[1])).toEqual(["new", "known"])
  const [home, dragged] = [view("/"), view("/", { state: "dragged", actions: [{ drag: {} }] })]
  const defects = [
    defect("a", [occurrence(home, "#a")], { step: "keyboard" }),
    defect("b", [occurrence(dragged, "#b")]),
  ]
  expect(await declared(resultsOf([home, dragged], defects))).toMatchObject({
    tests: [],
    todos: [
      expect.stringMatching(/^TODO, since the step "keyboard".*#a/),
      expect.stringMatching(/^TODO, since the action "drag"/),
    ],
  })
  expect((await declared(clean)).todos).toEqual(["The run found no violation to test. Its verdict: Passed."])
})

test("only the recipe's own variables are read", () => {
  const code = new Source(["TOKEN", "HOST"]).text("${TOKEN} ${HOME} ${HOST:-here} $${TOKEN} ${TOKEN:encoded}")
  const value = vm.runInNewContext(code, { process: { env: { TOKEN: "a b", HOME: "secret" } } })
  expect(value).toBe("a b ${HOME} here ${TOKEN} a%20b")
})

test("a page's text stays text", () =>
  forAnyText(async (text) => {
    expect(vm.runInNewContext(new Source([]).text(text))).toBe(text)
    const loud = saying(text)
    const views = loud.views.map((each) => ({
      ...each,
      user: text,
      actions: [{ type: { label: text, text: "(not shown)" } }],
    }))
    const { code, tests, todos } = await declared({
      ...loud,
      views,
      defects: [...loud.defects, { ...loud.defects[0], step: "axe" }],
    })
    expect([tests.length, todos.length]).toEqual([1, 1])
    expect(isUnprintable(code.replaceAll("\t", ""))).toBe(false)
    expect(code).not.toContain("process.env.HOME")
  }, 100))
