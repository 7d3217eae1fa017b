import { card } from "./card.js"
import { search } from "./catalogue.js"
import { render } from "./html.js"

const ORDERS = {
  name: (a, b) => a.name.localeCompare(b.name),
  price: (a, b) => a.price - b.price,
  grams: (a, b) => a.grams - b.grams,
}

const query = new URLSearchParams(location.search).get("q")?.trim() ?? ""
const products = search(query)
const sort = document.querySelector("#sort")

function show() {
  render(document.querySelector("#cards"), products.toSorted(ORDERS[sort.value]).map(card))
}

const count = products.length === 1 ? "1 style" : `${products.length} styles`
document.querySelector("#count").textContent = query ? `${count} for “${query}”` : count
sort.addEventListener("change", show)
show()
