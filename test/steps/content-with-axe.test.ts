import { expect, test } from "vitest"
import { workspace } from "../workspace.ts"

const page = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Ferries</title>${head}<main><h1>Ferries</h1>${body}</main>`

const FILES = {
  "site/settled.html": page(
    `<button id="icon" aria-label="Find" style="font-family: 'Harbour Icons'">magnifier</button>
    <button id="short" aria-label="Harbour Street">Harbour St.</button>
    <button id="other" aria-label="Pay">Book</button>
    <button id="generated"></button><button id="empty"></button>
    <fieldset disabled><input id="disabled" aria-label="Surname" autocomplete="surname"></fieldset>
    <iframe id="first" title="Tides" src="tides.html"></iframe><iframe id="second" title="Tides" src="tides.html"></iframe>
    <table id="table"><tr><th>Port</th><th id="idle">Berth</th></tr><tr><td>Oban</td></tr></table>
    <p id="address" style="line-height: 1 !important">North Pier<br>Oban</p>
    <p>For fares, <a id="vague" href="/a">click here</a>.</p>`,
    `<style>#generated::before { content: "Close" }</style>
    <meta http-equiv="refresh" content="86400"><meta id="ignored" http-equiv="refresh" content="600">`,
  ),
  "site/tides.html": page("High water at six"),
  "site/act.html": page(`<details><summary id="summary"></summary></details>
    <span id="link" role="link" tabindex="0"></span>
    <button id="button"></button>
    <div role="menu"><button id="item" role="menuitem"></button></div>
    <p id="letters" style="letter-spacing: 0 !important">Oban</p>
    <p id="words" style="word-spacing: 0 !important">Oban and Mull</p>
    <ul id="list"><div>Oban</div></ul>
    <div id="wrapped" role="list"><div aria-live="polite"><div role="listitem">Oban</div></div></div>
    <div id="dangling" role="button" tabindex="0" aria-controls="gone">Open</div>
    <div id="token" role="button" tabindex="0" aria-expanded="shut">Open</div>
    <table id="plain"><tr><td id="port">Port</td></tr><tr><td headers="port">Oban</td></tr></table>
    <span id="prohibited" aria-label="Twelve pounds">£12</span>
    <iframe title="Inner" srcdoc="<span id='framed' role='link' tabindex='0'></span>"></iframe>`),
}

test("content settles axe's findings, and each finding names only the ACT rules that it fails", async () => {
  const space = workspace(FILES)
  const steps = [{ pages: ["/settled.html", "/act.html"] }, "axe", "content", { report: ["html", "markdown"] }]
  const run = await space.audit("site", steps, { standard: "all", evidence: { screenshots: false } })
  const on = (id) =>
    run.results.defects
      .filter(({ occurrences }) => occurrences.some(({ html }) => new RegExp(`^<[^>]* id="${id}"`).test(html)))
      .filter(({ rule }) => !/^(target-size|color-contrast)/.test(rule))
  const found = (id) => on(id).map(({ step, rule, kind }) => `${step}/${rule} ${kind}`)

  for (const id of ["icon", "generated", "disabled", "first", "second", "table", "ignored", "address"])
    expect.soft(found(id), id).toEqual([])
  expect.soft(found("short")).toEqual(["content/label-in-name review"])
  expect.soft(found("other")).toEqual(["axe/label-content-name-mismatch violation"])
  expect.soft(found("empty")).toEqual(["axe/button-name violation"])
  expect.soft(found("idle")).toEqual(["content/table-header-cells violation"])
  expect.soft(found("vague")).toEqual(["content/link-name-vague violation"])
  expect.soft(found("prohibited")).toEqual(["content/aria-prohibited violation"])

  const acts = {
    summary: ["2t702h"],
    link: ["c487ae"],
    framed: ["c487ae"],
    button: ["97a4e1"],
    item: ["m6b1q3"],
    letters: ["24afc2"],
    words: ["9e45ec"],
    list: ["bc4a75"],
    wrapped: ["bc4a75", "ff89c9"],
    dangling: [],
    token: ["6a7281"],
    plain: [],
  }
  for (const [id, act] of Object.entries(acts))
    expect
      .soft(
        on(id)
          .filter(({ kind }) => kind === "violation")
          .map((defect) => defect.act),
        id,
      )
      .toEqual([act])

  const reason = "Browsers obey only the first valid refresh of a page, and this is not it."
  expect(run.view("/settled.html").settled).toContainEqual({
    rule: "axe/meta-refresh",
    kind: "violation",
    by: "content",
    reason,
    selectors: ["#ignored"],
  })
  expect(space.read("out/report.html")).toContain(reason)
  expect(space.read("out/report.md")).toMatch(
    /## Settled by a closer look[^]*`axe\/meta-refresh` · 1 violation finding/,
  )
  expect(run.stdout).toMatch(/Settled by a closer look: \d+ findings/)
})

test("a button is tried only after the other checks, whatever their order", async () => {
  const menu = '<div id="menu"><a href="/other.html">Timetable</a> <a href="/other.html#fares">Fares</a></div>'
  const withMenu = (text) =>
    `<!doctype html><html lang="en"><title>Ferries</title><button onclick="menu.hidden = !menu.hidden; own.style.color = '#ddd'">Hide the menu</button>${menu}<p id="own">${text}</p>`
  const space = workspace({
    "site/index.html": withMenu("The ferry leaves every morning at seven, and reaches the island in under an hour."),
    "site/other.html": withMenu("Bicycles travel free of charge whenever there is enough room for them on board."),
  })
  const steps = [{ pages: ["/index.html"] }, "content", "visual", { axe: { rules: ["bypass", "color-contrast"] } }]
  const run = await space.audit("site", steps, { evidence: { screenshots: false } })
  expect(run.results.defects.map(({ rule }) => rule)).toEqual([])
  expect(run.view("/index.html")).toMatchObject({ status: "audited", settled: [{ rule: "axe/bypass", by: "content" }] })
})
