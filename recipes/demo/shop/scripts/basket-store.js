const KEY = "shop-basket"

/** Each line is one pair: `{ id, size }`. */
export const readBasket = () => JSON.parse(localStorage.getItem(KEY) ?? "[]")

export function writeBasket(lines) {
  localStorage.setItem(KEY, JSON.stringify(lines))
  dispatchEvent(new Event("basketchange"))
}

/** Calls `show` with the lines now, and after each change. */
export function watchBasket(show) {
  show(readBasket())
  addEventListener("basketchange", () => show(readBasket()))
}
