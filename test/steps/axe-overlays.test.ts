import { expect, test } from "vitest"
import { page, serve } from "../sites.ts"
import { audit } from "../workspace.ts"

const TEXT = "Words that run on over several lines of the box that holds them, and on again. ".repeat(3)
const BENEATH = `
  <style>a { display: block; width: 120px; height: 28px } #go { height: 30px } p { position: relative; z-index: 1 }</style>
  <button id="go">Open</button>
  <p>Some text</p><a href="/a">First</a><a href="/b">Second</a><a href="/c">Third</a><p>${TEXT}</p><a href="/d">Fourth</a>`
const ITEM = 'style="display:block;width:100%;height:30px"'
const MENU = "position:absolute;z-index:2;top:100px;left:20px;width:200px;background:#fff"
const BOX = "position:fixed;z-index:3;top:90px;left:20px;width:300px;background:#fff"
const BACKDROP = '<div style="position:fixed;z-index:2;inset:0;background:#0008"></div>'
const items = (role = "") => `<button ${role} ${ITEM}>Item</button>`.repeat(3)

/** Each adds `body` to the page in its own way. */
const OVERLAYS = {
  "an unmarked menu in a portal": (body) => [`<div><div style="${MENU}">${items()}${body}</div></div>`, ""],
  "a menu that hides the page": (body) => [
    `<div style="${MENU}"><div role="menu">${items('role="menuitem"')}</div>${body}</div>`,
    "document.querySelector('main').ariaHidden = true",
  ],
  "a dialog that hides the page": (body) => [
    `${BACKDROP}<div role="dialog" aria-label="Box" style="${BOX}"><div>${TEXT}</div>${items()}${body}</div>`,
    "document.querySelector('main').ariaHidden = true",
  ],
  "a dialog that makes the page inert": (body) => [
    `<div role="alertdialog" aria-label="Box" style="${BOX}">${items()}${body}</div>`,
    "document.querySelector('main').inert = true",
  ],
  "a modal dialog element": (body) => [
    `<dialog id="box" aria-label="Box" style="margin:60px 20px;width:300px"><div>${TEXT}</div>${items()}${body}</dialog>`,
    "box.showModal()",
  ],
  "a dark popover": (body) => [
    `<div id="box" popover style="margin:100px 20px;width:300px;background:#111;color:#fff"><div>${TEXT}</div>${items()}${body}</div>`,
    "box.showPopover()",
  ],
}

function pageWith([markup, script], beneath = BENEATH) {
  const open = `document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(markup)}); ${script}`
  return page(`${beneath}<script>go.onclick = () => { ${open} }</script>`)
}

async function findingsOn(html) {
  const run = await audit(await serve({ "/": html }), [{ state: { name: "open", do: [{ click: "#go" }] } }, "axe"])
  expect(run.results.status).toBe("complete")
  return run.results.defects
    .flatMap(({ rule, kind, occurrences }) => occurrences.map(({ selector }) => `${kind} ${rule} ${selector}`))
    .sort()
}

const TINY = 'style="display:block;width:16px;height:12px;padding:0"'
const FLAWS = `<div id="pale" style="color:#999;background:#fff">${TEXT}</div><button id="tiny" aria-label="A" ${TINY}></button><button id="wee" aria-label="B" ${TINY}></button>`

test.each(Object.keys(OVERLAYS))("%s has its own defects found, and causes no others", async (name) => {
  expect(await findingsOn(pageWith(OVERLAYS[name](FLAWS)))).toEqual([
    "violation color-contrast #pale",
    "violation target-size #tiny",
    "violation target-size #wee",
  ])
})

test("a small item with room around it is not crowded by what its menu covers", async () => {
  const item = '<button style="display:block;height:18px;width:60px;margin:20px 0;padding:0">Item</button>'
  expect(await findingsOn(pageWith([`<div style="${MENU}">${item.repeat(4)}</div>`, ""]))).toEqual([])
})

test("a defect of the page is still found beneath a dialog, and text keeps a background that is placed under it", async () => {
  const hero =
    '<div style="position:relative"><div style="position:absolute;inset:0;background:#000"></div><p style="color:#fff">Hero</p></div>'
  const html = pageWith(
    [`${BACKDROP}<div role="dialog" aria-label="Box" style="${BOX}">${items()}</div>`, "late.hidden = false"],
    `${BENEATH}${hero}<p id="late" hidden style="color:#aaa">Pale</p>`,
  )
  expect(await findingsOn(html)).toEqual(["violation color-contrast #late"])
})

test("a menu over part of a paragraph, or of a box that scrolls, raises no question about the rest", async () => {
  const beneath = `<button id="go" style="height:30px">Open</button>
    <div tabindex="0" style="width:400px;overflow:auto;white-space:nowrap"><b>One</b><i style="margin-left:600px">Two</i></div>
    <div style="width:400px">${TEXT}<a href="/" style="color:#36f;text-decoration:none">link</a></div>`
  const menu = `<div style="${MENU};left:120px;height:70px">Menu</div>`
  expect(await findingsOn(pageWith([menu, ""], beneath))).toEqual([])
})

test("on a page as loaded, nothing is allowed for", async () => {
  const [menu] = OVERLAYS["an unmarked menu in a portal"]("Text")
  const run = await audit(await serve({ "/": page(BENEATH).replace("</body>", `${menu}</body>`) }))
  expect(run.results.defects.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["region", "target-size"]))
})
