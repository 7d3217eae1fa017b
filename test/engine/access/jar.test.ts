import { expect, it } from "vitest"
import { Jar } from "../../../engine/access/jar.ts"
import { cookie } from "../../club.ts"

const SITE = new URL("http://127.0.0.1/")
const jarOf = (...cookies) => new Jar({ cookies, origins: [] })

it("keeps the value of a signed-in page over a wall's, in either order", () => {
  const answers = [
    [[cookie("sid", "rotated")], true],
    [[cookie("sid", "anonymous")], false],
  ]
  for (const order of [answers, answers.toReversed()]) {
    const jar = jarOf(cookie("sid", "first"))
    const held = jar.login
    for (const [set, isSignedIn] of order) jar.update(held, set, isSignedIn)
    expect(jar.headerFor(SITE)).toBe("sid=rotated")
  }
})

it("takes nothing from a tab that holds an earlier login", () => {
  const jar = jarOf(cookie("sid", "first"))
  const held = jar.login
  jar.replace({ ...held, cookies: [cookie("sid", "renewed")] })
  jar.update(held, [cookie("sid", "late")], true)
  expect(jar.headerFor(SITE)).toBe("sid=renewed")
})

it("takes a later expiry for no rotation, and a deletion for no value", () => {
  const jar = jarOf(cookie("sid", "a%2Fb"))
  jar.hear(SITE, ["sid=a%2Fb; Max-Age=60", "other=1"])
  jar.hear(SITE, ["sid=deleted; Max-Age=0"])
  expect([jar.headerFor(SITE), jar.rotates]).toEqual(["sid=a%2Fb", false])
  expect(jar.login.cookies[0].expires).toBeGreaterThan(Date.now() / 1000)
})

it("sends a cookie only where a browser would", () => {
  const at = (domain, name, more) => cookie(name, "1", { domain, ...more })
  const jar = jarOf(
    at(".shop.example", "wide"),
    at("shop.example", "parent"),
    at("www.shop.example", "secure", { secure: true }),
    at("www.shop.example", "expired", { expires: 1 }),
    at("www.shop.example", "within", { path: "/maps" }),
    at("www.shop.example", "beside", { path: "/map" }),
  )
  expect(jar.headerFor(new URL("http://www.shop.example/maps/a.xml"))).toBe("wide=1; within=1")
})
