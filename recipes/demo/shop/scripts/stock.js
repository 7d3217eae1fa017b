import { html, render } from "./html.js"

const FULL_SHELF = 20
/** Stands for the time that a warehouse takes to answer. */
const DELAY_MS = 300

export function showStockLater(parent, { stock }) {
  const level = html`<div class="stock-level" role="meter" aria-valuenow="${stock}" aria-valuemax="${FULL_SHELF}">
      <div style="width: ${(100 * stock) / FULL_SHELF}%"></div>
    </div>
    <span>${stock} pairs in stock</span>`
  setTimeout(() => render(parent, level), DELAY_MS)
}
