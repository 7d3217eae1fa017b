import { Ajv } from "ajv"
import { expect, test } from "vitest"
import { parse } from "yaml"
import published from "../../../schemas/persona.v1.json" with { type: "json" }
import { linksTo, page, serve } from "../../sites.ts"
import { withModels } from "./audit.ts"

test("personas are created, listed and deleted as files that the published schema accepts", async () => {
  const { curbcut, read, exists, write } = await withModels()
  const create = (name, goal) => curbcut(["personas", "create", name, "--goal", goal, "--success-url", "/thanks"])
  expect((await create("buyer", "Buy boots")).code).toBe(0)
  const file = parse(read("personas/buyer.yaml"))
  expect(file).toEqual({ version: 1, goal: "Buy boots", success: { url: "/thanks" } })
  expect(new Ajv({ strict: false }).validate(published, file)).toBe(true)
  expect((await create("buyer", "Sell boots")).stderr).toContain("is there already")
  expect((await create("../up", "Buy boots")).stderr).toContain("letters, digits")
  expect((await create("blind-buyer", "Buy boots")).stderr).toContain("plays a disabled person")

  write("personas/odd.yaml", "\uFEFFversion: 1\r\ngoal: Look\r\nmaxStep: 3\r\n")
  const listing = await curbcut(["personas", "list"])
  expect(listing.stdout).toMatch(/buyer +personas\/buyer.yaml.*Buy boots\n.*not valid.*\nfirst-visit +built in/)
  expect(listing.stderr).toMatch(/personas\/odd.yaml:3:1: .*maxSteps/)
  expect(listing.code).toBe(1)

  expect((await curbcut(["personas", "delete", "buyer"])).code).toBe(0)
  expect(exists("personas/buyer.yaml")).toBe(false)
  expect((await curbcut(["personas", "delete", "slow-phone"])).stderr).toContain("is built in")
})

test("a persona with two files is neither used, listed as valid nor deleted", async () => {
  const { curbcut, write, exists } = await withModels()
  for (const file of ["personas/buyer.yaml", "personas/buyer.yml"]) write(file, "version: 1\ngoal: Buy boots\n")
  write("r.yaml", "version: 1\nsite: http://127.0.0.1:1\nsteps:\n  - persona: { name: buyer, model: ollama/a }\n")
  for (const command of ["validate r.yaml", "personas list", "personas delete buyer"]) {
    const { code, stderr } = await curbcut(command.split(" "))
    expect([code, stderr]).toEqual([1, expect.stringContaining("personas/buyer.yaml and personas/buyer.yml")])
  }
  expect(exists("personas/buyer.yml")).toBe(true)
})

test("a recipe is refused for a persona that is unknown or out of bounds, or whose model is", async () => {
  const { curbcut, write } = await withModels()
  const validate = async (...personas) => {
    write(
      "r.yaml",
      `version: 1\nsite: http://127.0.0.1:1\nsteps:\n${personas.map((each) => `  - persona: ${each}\n`).join("")}`,
    )
    return (await curbcut(["validate", "r.yaml"])).stderr
  }
  expect(await validate("{ name: slow-phon, model: ollama/a }")).toMatch(/r.yaml:4.*no persona named.*slow-phone/)
  expect(
    await validate(
      "{ name: a, goal: 'As a blind user, buy boots', model: ollama/a }",
      "{ name: b, goal: Check the site against WCAG, model: ollama/a }",
      "{ name: c, goal: Buy boots, model: qwen3 }",
    ),
  ).toMatch(/r.yaml:4.*disabled person[^]*r.yaml:5.*verdict[^]*r.yaml:6.*qwen3/)
})

test("generate drafts personas from a signed-in site, and leaves out those that are out of bounds", async () => {
  const site = await serve({
    "/": ({ headers }) => page(headers.cookie ? linksTo("/invoices", "/logout") : ""),
    "/invoices": page("<p>Unpaid invoices</p>"),
  })
  const draft = (name, description, goal = "Pay an invoice") => ({ name, description, goal })
  const personas = [
    draft("reader", "Uses a screen reader"),
    { ...draft("../Late Payer", "In a hurry", "Pay ${HOME}"), successUrl: "/paid", writes: true },
    draft("auditor", "Careful", "Rate the site's accessibility."),
    draft("clerk", "Does this daily"),
    draft("surplus", "One too many"),
  ]
  const cookie = { name: "id", value: "t0ken-of-the-session", domain: "127.0.0.1", path: "/", expires: -1 }
  const session = { cookies: [{ ...cookie, httpOnly: true, secure: false, sameSite: "Lax" }], origins: [] }
  const { curbcut, read, exists, server } = await withModels(
    { drafter: () => ({ personas }) },
    { "session.json": JSON.stringify(session) },
  )
  const flags = ["--model", "anthropic/drafter", "--count", "2", "--session", "session.json"]
  const { code, stderr } = await curbcut(["personas", "generate", site.origin, ...flags])
  expect(stderr).toMatch(/left out.*disabled person[^]*left out.*verdict/)
  expect(code).toBe(0)
  expect(parse(read("personas/late-payer.yaml"))).toEqual({
    version: 1,
    description: "In a hurry",
    goal: "Pay $${HOME}",
    success: { url: "/paid" },
  })
  expect(["clerk", "surplus", "reader"].map((name) => exists(`personas/${name}.yaml`))).toEqual([true, false, false])
  expect(server.calls[0].prompt).toContain("Unpaid invoices")
  expect(site.loads("/logout")).toEqual([])
  expect(exists(".curbcut")).toBe(false)
})

test("scan --personas runs the built-in personas, or else those in the folder", async () => {
  const site = await serve({ "/": page() })
  const { curbcut, write } = await withModels()
  const scan = async () =>
    JSON.parse((await curbcut(["scan", site.origin, "--personas", "ollama/boaster", "--json"])).stdout)
  const { journeys, devices } = await scan()
  expect(journeys.map(({ name, device, outcome }) => [name, device, outcome])).toEqual([
    ["first-visit", "desktop", "unverified"],
    ["keyboard-only", "desktop", "unverified"],
    ["slow-phone", "android, slow-3g", "unverified"],
  ])
  expect(devices[1]).toMatchObject({ hasTouch: true, network: { latency: 2000 } })
  write("personas/own.yml", "version: 1\ngoal: Look\nsuccess: { text: Found }\n")
  expect((await scan()).journeys).toMatchObject([{ name: "own", outcome: "blocked" }])
})
