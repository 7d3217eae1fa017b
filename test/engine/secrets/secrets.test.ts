import * as fc from "fast-check"
import { expect, test } from "vitest"
import { withoutEchoes } from "../../../engine/secrets/echoes.ts"
import { redact } from "../../../engine/secrets/redact.ts"
import { Secrets } from "../../../engine/secrets/secrets.ts"

function holding(values) {
  const secrets = new Secrets()
  for (const [name, value] of Object.entries(values)) secrets.add(value, name)
  return secrets
}

const ENCODERS = [
  (text) => text,
  encodeURIComponent,
  encodeURI,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  (text) => String(new URLSearchParams({ "": text })).slice(1),
  (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
  (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("'", "&#39;").replaceAll('"', "&quot;"),
]
const password = fc
  .string({ unit: fc.constantFrom(...Array.from("aZ7 /&%+\"'<\\$.*é😀")), minLength: 6, maxLength: 20 })
  .map((middle) => `k${middle}9`)

test("a secret is taken out however it is encoded, and nothing else is", async () => {
  await fc.assert(
    fc.property(password, fc.constantFrom(...ENCODERS), (value, encode) => {
      const secrets = holding({ KEY: value })
      const redacted = secrets.redact(`before:${encode(value)}:after`)
      expect([redacted, secrets.redact(redacted)]).toEqual(["before:${KEY}:after", "before:${KEY}:after"])
    }),
    { seed: 5, numRuns: 300 },
  )
})

test("a secret that was cut short is taken out too", () => {
  const token = "eyJhbGciOiJIUzI1NiJ9.".repeat(30)
  const secrets = holding({ TOKEN: token })
  expect(secrets.redact(`<a data-token="${token.slice(0, 20)}…">…`)).toBe('<a data-token="${TOKEN}…">…')
  expect(secrets.redact(`<a data-token="${token}">`)).toBe('<a data-token="${TOKEN}">')
})

test("a short value mangles nothing, and is still hidden where it stands as a value", () => {
  const results = {
    views: [
      {
        url: "/admin/1?as=admin",
        status: "audited",
        reason: "1 admin, no administrator",
        actions: [{ type: { text: "1" } }],
      },
    ],
    defects: [{ id: "1", wcag: ["1.1.1"], occurrences: [{ selector: ".admin > h1", html: '<input value="admin">' }] }],
  }
  expect(redact(holding({ FLAG: "1", USER: "admin", WORD: "audited" }), results)).toEqual({
    views: [
      {
        url: "/admin/1?as=${USER}",
        status: "audited",
        reason: "1 ${USER}, no administrator",
        actions: [{ type: { text: "${FLAG}" } }],
      },
    ],
    defects: [
      { id: "1", wcag: ["1.1.1"], occurrences: [{ selector: ".admin > h1", html: '<input value="${USER}">' }] },
    ],
  })
})

test("a short secret is taken out of the page's own names, and one with digits out of any place", () => {
  const visited = {
    outline: [{ kind: "heading", name: "Key sesame" }],
    opening: { name: "open sesame" },
    node: { name: "sesame", states: ["focusable"] },
    url: "/reset/key-hunter2",
  }
  expect(redact(holding({ WORD: "sesame", KIND: "heading", KEY: "hunter2" }), visited)).toEqual({
    outline: [{ kind: "heading", name: "Key ${WORD}" }],
    opening: { name: "open ${WORD}" },
    node: { name: "${WORD}", states: ["focusable"] },
    url: "/reset/key-${KEY}",
  })
})

test("a login's tokens are secrets, and its preferences are not", () => {
  const secrets = new Secrets()
  const stored = JSON.stringify({ user: "Administrator", access: "f3a9c1d27b8e4460aa01" })
  secrets.addLogin({
    cookies: [
      { name: "sid", value: "9f8e7d6c5b" },
      { name: "lang", value: "en-US" },
      { name: "signed", value: "s%3A41c7e0b2" },
    ],
    origins: [{ localStorage: [{ name: "auth", value: stored }] }],
  })
  expect(secrets.redact("s:41c7e0b2")).toBe("${STORED_SIGNED}")
  secrets.addHeaders({ Authorization: `Basic ${btoa("qa:open sesame")}` })
  expect(secrets.redact("9f8e7d6c5b en-US Administrator f3a9c1d27b8e4460aa01 open sesame")).toBe(
    "${STORED_SID} en-US Administrator ${STORED_AUTH} ${PASSWORD}",
  )
})

test("a stored address can be undone, and a page cannot ask for a secret by its placeholder", () => {
  const secrets = holding({ KEY: "a/b&c-12345" })
  const address = `/page?key=${encodeURIComponent("a/b&c-12345")}`
  expect([secrets.seal(address), secrets.unseal(secrets.seal(address))]).toEqual(["/page?key=${KEY:encoded}", address])
  secrets.add("another-value", "KEY")
  for (const each of [address, `/login?next=${encodeURIComponent(address)}`, "/page?key=another-value"])
    expect(secrets.unseal(secrets.seal(each))).toBe(each)
  expect(secrets.unseal(secrets.seal("/steal?${KEY}"))).toBe("/steal?$%7BKEY}")
})

test("an address stays an address, and a stored page or name is no secret in it", () => {
  const secrets = holding({ PREVIEW: "https://shop.example/preview/4f9a" })
  secrets.addStored("/dashboard", "last")
  secrets.addStored("administrator", "user")
  const urls = ["https://shop.example/preview/4f9a", "https://shop.example/administrator/dashboard"]
  expect(urls.map((url) => secrets.redact(url, "place"))).toEqual(["https://shop.example/${PREVIEW_PATH}", urls[1]])
})

test("a secret that is announced key by key is heard once, whole", () => {
  const heard = ["focus: Key", "Got o.", "Got open.", "Got open-sesam.", "Got open-sesame.", "Door open."]
  expect(withoutEchoes(heard, holding({ KEY: "open-sesame" }))).toEqual([
    "focus: Key",
    "Got open-sesame.",
    "Door open.",
  ])
})
