import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"
import { load, optionsOf, problem, withSteps } from "./recipes.ts"

const on = (site, ...steps) => withSteps(...steps, "axe").replace("https://shop.test", site)

test("a folder or an HTML file is found from the recipe's folder", async () => {
  const space = workspace({ "public/a #1.html": "" })
  expect((await load(on("public"), { space })).site).toEqual({ root: space.at("public"), start: "/" })
  const { site } = await load(on('"./public/a #1.html"'), { space })
  expect(site).toEqual({ root: space.at("public"), start: "/a%20%231.html" })
})

test.each([
  ["localhost:3000", /^2:7 .*http:\/\/localhost:3000$/],
  ["example.com/shop", /https:\/\/example.com\/shop$/],
  ["index.html", /no folder or file has that path. Check the path/],
  ["ftp://shop.test", /not a valid http or https address/],
  ["http://shop.test:port", /not a valid http or https address/],
  ["recipe.yaml", /not an HTML file/],
  ['" "', /is blank/],
  ["3000", /site must be text/],
])("the site %s is refused", async (site, expected) => {
  expect(await problem(on(site))).toMatch(expected)
})

test("--site replaces the site, whose variable is then not needed", async () => {
  const recipe = await load(on("${SITE}"), { site: "http://preview.test" })
  expect(recipe.site).toEqual({ url: "http://preview.test/" })
})

const ADDRESSES = 'pages: ["https://SHOP.test:443/a?b={c,d}", https://shop.test, https://shop.test.example/a, /b]'

test("--site moves the addresses on the old origin, and no others", async () => {
  const recipe = await load(on("https://shop.test/en/", ADDRESSES), { site: "http://preview.test:81/en/" })
  expect(optionsOf(recipe, "pages").urls).toEqual([
    "http://preview.test:81/a?b={c,d}",
    "http://preview.test:81",
    "https://shop.test.example/a",
    "/b",
  ])
})

test("--site with a folder turns those addresses into paths", async () => {
  const recipe = await load(on("https://shop.test", ADDRESSES), { site: workspace().folder })
  expect(optionsOf(recipe, "pages").urls).toEqual(["/a?b={c,d}", "/", "https://shop.test.example/a", "/b"])
})
