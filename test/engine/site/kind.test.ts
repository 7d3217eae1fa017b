import { expect, test } from "vitest"
import { familiarityOf, kindOf, shapeOf } from "../../../engine/site/kind.ts"

const kind = (key) => kindOf(shapeOf(key))
const familiarity = (keys) => familiarityOf(keys.map((key) => shapeOf(key).route))

test.for([
  ["/issues/7", "/issues/1234567"],
  ["/page2.html", "/page31.html"],
  ["/commit/3f2a9c1", "/commit/da39a3ee5e6b4b0d3255bfef95601890afd80709"],
  ["/u/123e4567-e89b-12d3-a456-426614174000", "/u/f47ac10b-58cc-4372-a567-0e02b2c3d479"],
  ["/o/01ARZ3NDEKTSV4RRFFQ69G5FAV", "/o/01BX5ZZKBKACTAV9WEVGEMMVRZ"],
  ["/events/2024-01-31", "/events/1999-12-01"],
  ["/2024/jan/3", "/2025/December/14"],
  ["/?page_id=2", "/?page_id=about"],
  ["/shop?colour=red&size=9", "/shop?brand=a&price=2&sale=1"],
  ["/#/orders/1?tab=a", "/#/orders/2?tab=b"],
  ["/docs/a/a/a", "/docs/a/b/a/b/a/b"],
])("%s and %s are one kind of page", ([a, b]) => {
  expect(kind(a)).toBe(kind(b))
})

test.for([
  ["/sql-select.html", "/sql-delete.html"],
  ["/releases/3.2.1.html", "/releases/3.2.2.html"],
  ["/issues/7", "/issues/new"],
  ["/issues/7", "/pulls/7"],
  ["/shop", "/shop?page=2"],
  ["/?p=2", "/?author=2"],
  ["/%E4%B8%80", "/%E5%B9%81"],
  ["/defaced", "/effaced"],
  ["/cart", "/#/cart"],
  ["/cart", "https://pay.example/cart"],
])("%s and %s are different kinds of page", ([a, b]) => {
  expect(kind(a)).not.toBe(kind(b))
})

test("the items of a menu are each new, and those of a long list are repeats", () => {
  const names = "abcdefghijklmnopqrstuvwxyz".split("").flatMap((letter) => [`/app/${letter}x`, `/app/${letter}y`])
  expect(Math.max(...familiarity(names.slice(0, 20)))).toBeLessThan(1)
  expect(familiarity(names).filter((repeats) => repeats < 1)).toHaveLength(1)
})

test("titles under one parent are repeats, however few they are", () => {
  expect(familiarity(["/blog/we-have-moved", "/blog/a-new-year"])[1]).toBeGreaterThan(1)
})

test("the same tail under another owner is more familiar than a new tail", () => {
  const [, same, other] = familiarity(["/ann/shop/issues/7", "/bob/notes/issues/2", "/bob/notes/pulls/2"])
  expect(same).toBeGreaterThan(other)
})
