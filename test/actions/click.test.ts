import { expect, test } from "vitest"
import { page } from "../sites.ts"
import { said, statesOf } from "./states.ts"

const button = (name, attributes = "") => `<button onclick="say(this.id)" ${attributes}>${name}</button>`

test("of several matches, the first visible one with the most exact name is clicked", async () => {
  const body =
    button("Save", "id=hidden hidden") +
    button("Save and close", "id=longer") +
    button("Save", "id=exact") +
    button("Unpaid", "id=part") +
    button(`Mark as paid (it's "due")`, "id=words")
  const views = await statesOf(body, {
    exact: { click: { role: "button", name: "Save" } },
    anyCase: { click: { role: "button", name: "SAVE" } },
    words: { click: { role: "button", name: "paid" } },
    quoted: { click: { role: "button", name: `(it's "due")` } },
    selector: { click: "button" },
  })
  const { exact, anyCase, words, quoted, selector } = views
  expect([exact, anyCase, words, quoted, selector].map(said)).toEqual(["exact", "exact", "words", "words", "longer"])
})

test("a selector steps into frames and shadow roots, and a name is found in a frame", async () => {
  const shadow = `<template shadowrootmode="open"><slot></slot>${button("Inner", "id=inner")}</template>`
  const body = `<div id="host">${shadow}${button("Slotted", "id=slotted")}</div><iframe id="pay" src="/pay"></iframe>`
  const routes = { "/pay": page(`<button onclick="top.say('framed')">Pay</button>`) }
  const lists = {
    inner: { click: "#host >>> button" },
    child: { click: "#host >>> :host > button:nth-child(2)" },
    framed: { click: "#pay >>> :root > body > main > button" },
    named: { click: { role: "button", name: "Pay" } },
  }
  const { inner, child, framed, named } = await statesOf(body, lists, { routes })
  expect([inner, child, framed, named].map(said)).toEqual(["inner", "inner", "framed", "framed"])
})

test("a failure says what was there instead", async () => {
  const cover = `<div id="consent" style="position:absolute;inset:0;background:#fff">We use cookies</div>`
  const body = `${button("A", "id=a hidden")}${button("B", "id=b disabled")}<div style="position:relative">${button("C", "id=c")}${cover}</div>`
  const { absent, hidden, disabled, covered, invalid } = await statesOf(body, {
    absent: { click: { role: "button", name: "Buy" } },
    hidden: { click: "#a" },
    disabled: { click: "#b" },
    covered: { click: "#c" },
    invalid: { click: "button[" },
  })
  expect(absent.reason).toContain('the button "Buy" is not in the page at / (with that role it has "B", "C")')
  expect(hidden.reason).toContain('"#a" is in the page, but hidden')
  expect(disabled.reason).toContain('"#b" is disabled')
  expect(covered.reason).toContain('"#c" is covered by div#consent ("We use cookies")')
  expect(invalid.reason).toContain('"button[" is not a valid selector')
})

test("a styled checkbox is clicked through its label, and a confirmation is accepted only on request", async () => {
  const body = `<input id="terms" type="checkbox" onchange="say(checked)" style="position:absolute;z-index:-1">
    <label for="terms" style="display:block;padding:8px;background:#fff">Terms</label>
    <button onclick="say(confirm('Sure?'))">Delete</button>`
  const { ticked, refused, accepted } = await statesOf(body, {
    ticked: { click: { label: "Terms" } },
    refused: { click: "button" },
    accepted: { click: { selector: "button", confirm: true } },
  })
  expect([ticked, refused, accepted].map(said)).toEqual(["true", "false", "true"])
})

test("on a touch screen a click is a tap", async () => {
  const body = `<button ontouchend="say('touched')">Go</button>`
  const { tapped } = await statesOf(body, { tapped: { click: "button" } }, { before: [{ device: "iphone" }] })
  expect(said(tapped)).toBe("touched")
})

test("a click that hangs the page fails at the view's deadline", async () => {
  const settings = { limits: { viewTimeout: "4s", retries: 0 } }
  const { hung } = await statesOf(
    `<button onclick="for (;;);">Go</button>`,
    { hung: { click: "button" } },
    { settings },
  )
  expect(hung.reason).toMatch(/^The action "click" at recipe.yaml:1 failed: the page did not come to rest within 4s/)
})
