// The header and footer of every page.

import { watchBasket } from "./basket-store.js"
import { html, render } from "./html.js"
import { isSignedIn } from "./session.js"
import { suggest } from "./suggestions.js"

const icon = (path) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}" /></svg>`

const accountLinks = isSignedIn()
  ? html`<ul id="account-menu">
      <li><a href="/account/">Account</a></li>
      <li><a href="/account/orders/">Orders</a></li>
      <li><a href="/sign-out/">Sign out</a></li>
    </ul>`
  : html`<a href="/sign-in/">Sign in</a>`

const header = document.createElement("header")
render(
  header,
  html`<a class="skip" href="#main">Skip to content</a>
    <div class="wrap masthead">
      <a class="brand" href="/">
        <img src="/images/logo.svg" alt="Scree &amp; Tarn" width="36" height="36" />
        Scree &amp; Tarn
      </a>
      <button class="menu-button" aria-expanded="false" aria-controls="menu">${icon("M4 7h16M4 12h16M4 17h16")}</button>
      <nav class="menu" id="menu" aria-label="Main">
        <a href="/products/">Boots</a>
        <a href="/help/">Help</a>
        ${accountLinks}
      </nav>
      <form class="search" role="search" action="/products/">
        ${icon("M16 16l4 4M18 11a7 7 0 1 1-14 0 7 7 0 0 1 14 0")}
        <input
          id="search"
          name="q"
          type="search"
          role="combobox"
          aria-label="Search"
          aria-autocomplete="list"
          aria-controls="suggestions"
          aria-expanded="false"
          autocomplete="off"
          placeholder="Search boots"
        />
        <ul class="suggestions" id="suggestions" role="listbox" aria-label="Suggestions" hidden></ul>
      </form>
      <a class="basket-link" href="/basket/">Basket <span class="badge"></span></a>
    </div>`,
)

const footer = document.createElement("footer")
render(
  footer,
  html`<div class="wrap">
    <p class="motto">Take the long way round.</p>
    <nav aria-label="Footer">
      <a href="/products/">All boots</a>
      <a href="/help/#delivery">Delivery and returns</a>
      <a href="/help/#care">Care and repair</a>
    </nav>
    <a class="to-top" href="#top">${icon("M12 19V5M6 11l6-6 6 6")}</a>
    <p class="small-print">
      Scree &amp; Tarn is Curbcut's demo shop. It sells nothing, and its defects are deliberate.
    </p>
  </div>`,
)

document.body.prepend(header)
document.body.append(footer)

const menuButton = header.querySelector(".menu-button")
menuButton.addEventListener("click", () => {
  menuButton.ariaExpanded = String(menuButton.ariaExpanded !== "true")
})

suggest(header.querySelector("#search"), header.querySelector("#suggestions"))

watchBasket((lines) => {
  header.querySelector(".badge").textContent = lines.length
})
