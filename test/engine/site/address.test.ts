import * as fc from "fast-check"
import { expect, test } from "vitest"
import { cleanLink, pageKey } from "../../../engine/site/address.ts"

const ORIGIN = "https://shop.test"
const at = (address) => new URL(ORIGIN + address)
const key = (address, options) => pageKey(at(address), options)
const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 500 })

test.for([
  ["/a#part", "/a"],
  ["/a#", "/a"],
  ["/a#!", "/a"],
  ["/#/cart?utm_source=x", "/#/cart?utm_source=x"],
  ["/#!cart", "/#!cart"],
  ["/?utm_source=mail&UTM_Medium=x&gclid=1&fbclid", "/"],
  ["/?z=a+b%2fc&utm_id=1&a&b=%FF", "/?z=a+b%2fc&a&b=%FF"],
  ["/?utm_id=1&?a=1", "/??a=1"],
  ["/caf%c3%a9;jsessionid=1?", "/caf%c3%a9;jsessionid=1?"],
])("the link %s is asked for as %s", ([link, clean]) => {
  expect(cleanLink(at(link)).href).toBe(ORIGIN + clean)
})

test("a link loses its credentials, and the given URL is left as it was", () => {
  const link = new URL("https://user:secret@shop.test/#part")
  expect([cleanLink(link).href, link.href]).toEqual([`${ORIGIN}/`, "https://user:secret@shop.test/#part"])
})

test.for([
  ["/café", "/caf%C3%A9", "/caf%c3%a9", "/%63af%C3%A9"],
  ["/wiki/Help:A_(b)", "/wiki/Help%3AA_%28b%29"],
  ["/a|b[0]", "/a%7cb%5B0%5d"],
  ["/?a=1&b=2", "/?b=2&a=1", "/?b=2&&%61=1&", "/?a=1&utm_source=x&b=2#part"],
  ["/?q=a+b&to=/x", "/?q=a%20b&to=%2Fx"],
  ["/", "/?", "/#", "/#/", "/#!/", "/;jsessionid=A1", "/?PHPSESSID=1"],
  ["/#/café", "/#/caf%c3%a9"],
])("these are one page: %s, %s", (spellings) => {
  expect(new Set(spellings.map((spelling) => key(spelling))).size).toBe(1)
})

test.for([
  ["/a", "/a/"],
  ["/a", "/A"],
  ["/a/b", "/a%2Fb"],
  ["/a/b", "/a//b"],
  ["/a+b", "/a%20b"],
  ["/%41", "/%2541"],
  ["/%E9", "/%E8"],
  ["/?q=a+b", "/?q=a%2Bb"],
  ["/?a=1&b=2", "/?a=1%26b=2"],
  ["/?a=1&a=2", "/?a=2&a=1"],
  ["/?sid=1", "/?sid=2"],
  ["/", "/#/cart"],
  ["/dir/", "/dir/index.html"],
])("these are two pages: %s, %s", ([a, b]) => {
  expect(key(a)).not.toBe(key(b))
})

test("in a served folder, index.html is its directory", () => {
  const keys = ["/index.html", "/dir/index.html?a=1", "/myindex.html"].map((each) => key(each, { served: true }))
  expect(keys).toEqual(["/", "/dir/?a=1", "/myindex.html"])
})

const pieces = [
  ..."/?&=#!%+; |aZ4é".split(""),
  "😀",
  "%2f",
  "%41",
  "%c3",
  "%25",
  "#/",
  "utm_x=1",
  "cfid=2",
  ";jsessionid=3",
]
const messy = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => `/${parts.join("")}`)
const word = fc.string({ unit: "grapheme", minLength: 1, maxLength: 5 }).map((text) => `w${text}`)
const escapeAll = (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&")

test("cleaning a link twice changes nothing more, and cleaning never changes its key", async () => {
  await holds(messy, (address) => {
    const clean = cleanLink(at(address))
    expect([cleanLink(clean).href, pageKey(clean)]).toEqual([clean.href, key(address)])
  })
})

test("a key is an address of its own page", async () => {
  await holds(messy, (address) => {
    expect(key(key(address))).toBe(key(address))
  })
})

test("neither escapes nor the order of parameters change a key", async () => {
  await holds(word, fc.uniqueArray(word, { maxLength: 4 }), (segment, names) => {
    const spell = (escape, order) => `/${escape(segment)}?${order.map((name) => `${escape(name)}=1`).join("&")}`
    expect(key(spell(escapeAll, names.toReversed()))).toBe(key(spell(encodeURIComponent, names)))
  })
})

test("a key keeps all that a segment or a value says", async () => {
  await holds(word, word, (segment, value) => {
    const url = at(key(`/${encodeURIComponent(segment)}?q=${encodeURIComponent(value)}`))
    expect([decodeURIComponent(url.pathname), url.searchParams.get("q")]).toEqual([`/${segment}`, value])
  })
})
