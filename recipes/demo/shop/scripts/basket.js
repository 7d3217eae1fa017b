import { readBasket, watchBasket, writeBasket } from "./basket-store.js"
import { productOf } from "./catalogue.js"
import { html, render } from "./html.js"
import { summary } from "./summary.js"

const EMPTY = html`<p class="panel">Your basket is empty. <a href="/products/">Find a pair of boots</a>.</p>`

function row({ id, size }, index) {
  const { name, price } = productOf(id)
  return html`<li class="line">
    <img class="picture" src="/images/${id}.svg" alt="" width="120" height="100" />
    <p><a href="/products/${id}/">${name}</a><br />UK ${size} · £${price}</p>
    <button class="text-button" value="${index}" aria-label="Remove ${name}, UK ${size}">Remove</button>
  </li>`
}

const list = document.querySelector("#lines")

watchBasket((lines) => {
  const rows = html`<ul class="panel lines">
    ${lines.map(row)}
  </ul>`
  render(list, lines.length > 0 ? rows : EMPTY)
  render(document.querySelector("#summary"), summary(lines))
})

list.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return
  writeBasket(readBasket().toSpliced(Number(target.value), 1))
  // The button that had the focus is gone.
  document.querySelector("h1").focus()
})
