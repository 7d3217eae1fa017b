import { productOf } from "./catalogue.js"
import { html } from "./html.js"

export function summary(lines) {
  const total = lines.reduce((sum, { id }) => sum + productOf(id).price, 0)
  return html`<dl class="facts">
    <div>
      <dt>Pairs</dt>
      <dd>${lines.length}</dd>
    </div>
    <div>
      <dt>Delivery</dt>
      <dd>Free</dd>
    </div>
    <div class="total">
      <dt>Total</dt>
      <dd>£${total}</dd>
    </div>
  </dl>`
}
