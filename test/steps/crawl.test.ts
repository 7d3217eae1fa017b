import { expect, test } from "vitest"
import crawl from "../../steps/crawl/index.ts"
import { page, redirect, serve } from "../sites.ts"

async function plan(robots, options = {}, start = "/") {
  const server = await serve({ "/robots.txt": robots, "/rules.txt": "User-agent: *\nDisallow: /a" })
  const site = new URL(start, server.origin)
  const source = await crawl.run({ robots: "obey", ...options }, { site, fetch })
  const skip = (address) => source.follow.skip({ url: new URL(address, site), name: "" })
  return { ...source, server, skip, followed: (...addresses) => addresses.filter((address) => !skip(address)) }
}

const LOCKED = "User-agent: *\nDisallow: /"

test("the default cap on a kind holds only where maxPages is not given", async () => {
  expect(await plan()).toMatchObject({ maxPages: 2000, follow: { maxPerKind: 100 } })
  expect(await plan(undefined, { maxPages: 500 })).toMatchObject({ maxPages: 500, follow: { maxPerKind: undefined } })
})

test("the longest rule wins, and a skip names its line and the override", async () => {
  const rules = "\uFEFFUser-agent: *\r\nDisallow: /a\r\nAllow: /a/open\r\nDisallow: /*.cgi$\r\nDisallow: /café"
  const { followed, skip, gaps } = await plan(rules)
  expect(followed("/a/b", "/a/open/b", "/b.cgi", "/b.cgi?x", "/caf%c3%a9")).toEqual(["/a/open/b", "/b.cgi?x"])
  expect(skip("/a")).toEqual({ cause: "robots", reason: expect.stringMatching(/^Line 2 of .*`robots: ignore`/) })
  expect(gaps).toEqual([])
})

test("a group for curbcut replaces the one for everybody", async () => {
  const { followed, gaps } = await plan(`${LOCKED}\n\nUser-agent: Curbcut\nDisallow: /a`)
  expect([followed("/a", "/b"), gaps]).toEqual([["/b"], []])
})

test("a redirect of robots.txt is followed", async () => {
  expect((await plan(redirect("/rules.txt"))).followed("/a", "/b")).toEqual(["/b"])
})

test.for([
  ["is missing", undefined],
  ["is refused", { status: 403, body: LOCKED }],
  ["is the application's own page", page()],
  ["forbids only past its first 500 KiB", `User-agent: *\n#${" ".repeat(500 * 1024 - 27)}\nDisallow: /a`],
])("a robots.txt that %s allows everything", async ([, reply]) => {
  const { followed, gaps } = await plan(reply)
  expect([followed("/a"), gaps]).toEqual([["/a"], []])
})

test.for([
  ["forbids everything", LOCKED],
  ["allows only the start page", `${LOCKED}\nAllow: /$`],
  ["answers 500", { status: 500 }],
  ["is unreachable", ({ response }) => (response.destroy(), null)],
])("a robots.txt that %s is a gap that names the override", async ([, reply]) => {
  const { followed, gaps } = await plan(reply)
  expect(followed("/a", "https://pay.example/")).toEqual(["https://pay.example/"])
  expect(gaps).toEqual([expect.stringContaining("`robots: ignore`")])
})

test("being locked out is judged by what the crawl is meant to reach", async () => {
  const docs = "User-agent: *\nDisallow: /docs/"
  expect((await plan(docs, {}, "/docs/index.html")).gaps).toHaveLength(1)
  expect((await plan(docs, { include: ["/{docs,help}/**"] })).gaps).toHaveLength(1)
  expect((await plan(`${LOCKED}\nAllow: /docs/`, { include: ["/docs/**"] })).gaps).toEqual([])
})

test("Crawl-delay lowers the rate limit, and says so", async () => {
  const slow = "User-agent: *\nCrawl-delay: 2"
  expect(await plan(slow, { rateLimit: 5 })).toMatchObject({ rateLimit: 0.5, notices: [expect.stringMatching(/2 s/)] })
  expect((await plan(slow, { rateLimit: 0.1 })).rateLimit).toBe(0.1)
  expect((await plan("User-agent: *\nCrawl-delay: 0")).rateLimit).toBeUndefined()
})

test("with the override, robots.txt is not even fetched", async () => {
  const { followed, server } = await plan(LOCKED, { robots: "ignore" })
  expect([followed("/a"), server.requests]).toEqual([["/a"], []])
})

test("a plan states the caps that hold by default", () => {
  expect(crawl.describe({ robots: "obey", exclude: ["/admin/**"] })).toBe(
    "Follow links from the start page: up to 2000 pages, 100 of a kind, not /admin/**, obeying robots.txt.",
  )
})
