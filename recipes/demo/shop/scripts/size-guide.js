import { SIZES } from "./catalogue.js"
import { html } from "./html.js"

const row = ({ uk, eu, millimetres }) =>
  html`<tr>
    <th scope="row">${uk}</th>
    <td>${eu}</td>
    <td>${millimetres} mm</td>
  </tr>`

export const sizeGuide = html`<dialog class="size-guide" id="size-guide" aria-labeledby="size-guide-title">
  <h2 id="size-guide-title">Size guide</h2>
  <table>
    <caption>
      Measure from your heel to your longest toe.
    </caption>
    <thead>
      <tr>
        <th scope="col">UK</th>
        <th scope="col">EU</th>
        <th scope="col">Foot length</th>
      </tr>
    </thead>
    <tbody>
      ${SIZES.map(row)}
    </tbody>
  </table>
  <form method="dialog"><button class="button">Close</button></form>
</dialog>`
