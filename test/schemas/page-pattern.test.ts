import { expect, test } from "vitest"
import { pageFilter, pageMatcher } from "../../schemas/page-pattern.ts"

const site = new URL("https://shop.example/en/")

test.for([
  ["/admin/**", ["/admin", "/admin/", "/admin/a/b", "/admin/a?b=c/d", "/admin/#/users"], ["/administer", "/x/admin"]],
  ["/admin", ["/admin", "/admin/", "/admin?tab=2", "/admin#top"], ["/admin/users", "/Admin"]],
  ["/blog/*", ["/blog/a", "/blog/a/", "/blog/a%2Fb", "/blog/a%0Ab"], ["/blog", "/blog/", "/blog/a/b"]],
  ["/*/edit/**", ["/a/edit", "/a/edit/b"], ["/edit"]],
  ["/users/*/**", ["/users/ann", "/users/ann/posts"], ["/users"]],
  ["/", ["/", "/?a=1", "/#/"], ["/a", "/#/cart"]],
  ["/**", ["/", "/.well-known/a", "/a//b", "/#/cart"], ["https://pay.example/"]],
  ["**/*.pdf", ["/a.pdf", "/a/.b/c.pdf", "https://pay.example/a.pdf"], ["/apdf", "/a.pdf/b"]],
  ["/{en,de}/help", ["/en/help", "/de/help"], ["/fr/help"]],
  ["*.pdf", ["/a.pdf", "/en/b/c.pdf"], ["/a.html"]],
  ["/admin**", ["/admin", "/admins", "/admin/a/b"], ["/a/admin"]],
  ["help/**", ["/en/help/a"], ["/help/a"]],
  ["../{a,b}/*", ["/a/x"], ["/en/a/x"]],
  ["/café/*", ["/caf%C3%A9/a", "/caf%c3%a9/a", "/cafe%CC%81/a"], ["/cafe/a"]],
  ["/caf%C3%A9", ["/café"], ["/caf%E9"]],
  ["/100%", ["/100%", "/100%25"], ["/100"]],
  ["/wiki/Mercury_(planet)", ["/wiki/Mercury_(planet)", "/wiki/Mercury_%28planet%29"], ["/wiki/Mercury_planet"]],
  ["/c++/[id]/@(a|b)/$!^", ["/c++/[id]/@(a|b)/$!^"], ["/c++/i/a/$!^"]],
  ["/search?*", ["/search?q=a/b", "/search?q"], ["/search", "/searchx"]],
  ["/**?sort", ["/a?sort=up", "/?page=2&sort"], ["/a", "/a?resort=1", "/a?q=sort"]],
  ["/shop?b=2&a=*", ["/shop?a=&b=2", "/shop?b=2&c=3&a=x/y"], ["/shop?a=1", "/shop?a=1&b=22"]],
  ["/?q=red boots&f[a]=1", ["/?q=red+boots&f%5Ba%5D=1", "/?q=red%20boots&f[a]=1"], ["/?q=red&f[a]=1"]],
  ["/#/admin/**", ["/#/admin", "/#/admin/users?page=2", "/#!/admin"], ["/", "/admin", "/#/cart", "/#admin"]],
  ["#/cart?step=2", ["/en/#/cart?step=2"], ["/en/#/cart", "/#/cart?step=2"]],
  ["https://pay.example/a/**", ["https://pay.example/a/b"], ["/a/b", "http://pay.example/a/b"]],
  ["HTTPS://Shop.Example:443/a", ["/a"], ["/b"]],
  ["https://*.example/**", ["https://pay.example/", "/a"], ["https://pay.example.org/"]],
])("the pattern %s matches what it should, and nothing else", ([pattern, matched, unmatched]) => {
  const matches = pageMatcher([pattern], site)
  expect([matched, unmatched].flat().filter((address) => matches(new URL(address, site)))).toEqual(matched)
})

test("exclude wins over include, and each reason names what to change", () => {
  const filter = pageFilter("crawl", { include: ["/docs/**"], exclude: ["/x", "/docs/old/**"] }, site)
  expect(filter(new URL("/docs/a", site))).toBeUndefined()
  expect(filter(new URL("/docs/old/a", site)).reason).toContain("/docs/old/** in the crawl step's `exclude`")
  expect(filter(new URL("/blog", site))).toEqual({ cause: "excluded", reason: expect.stringContaining("`include`") })
})
