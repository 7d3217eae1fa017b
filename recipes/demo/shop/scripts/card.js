import { html } from "./html.js"

export const card = ({ id, name, kind, price }) =>
  html`<li class="card">
    <a href="/products/${id}/">
      <img class="picture" src="/images/${id}.svg" width="480" height="400" />
      <div class="card-title">
        <h3>${name}</h3>
        <span>£${price}</span>
      </div>
      <p class="muted">${kind}</p>
    </a>
  </li>`
