import { search } from "./catalogue.js"
import { html, render } from "./html.js"

const DEBOUNCE_MS = 200

const option = ({ id, name, kind }) =>
  html`<li id="suggestion-${id}" role="option" aria-selected="false" data-href="/products/${id}/">
    <a href="/products/${id}/"><strong>${name}</strong> ${kind}</a>
  </li>`

/** Makes `input` a combobox, as in https://www.w3.org/WAI/ARIA/apg/patterns/combobox/. */
export function suggest(input, list) {
  let timer
  let active = -1

  function show(products) {
    clearTimeout(timer)
    active = -1
    render(list, products.map(option))
    list.hidden = products.length === 0
    input.ariaExpanded = String(!list.hidden)
    input.removeAttribute("aria-activedescendant")
  }

  function moveTo(index) {
    const options = [...list.children]
    active = (index + options.length) % options.length
    for (const each of options) each.ariaSelected = String(each === options[active])
    input.setAttribute("aria-activedescendant", options[active].id)
  }

  input.addEventListener("input", () => {
    const query = input.value.trim()
    clearTimeout(timer)
    timer = setTimeout(() => show(query ? search(query) : []), DEBOUNCE_MS)
  })

  input.addEventListener("keydown", (event) => {
    if (list.hidden) return
    if (event.key === "ArrowDown") moveTo(active + 1)
    else if (event.key === "ArrowUp") moveTo(Math.max(active, 0) - 1)
    else if (event.key === "Escape") show([])
    else if (event.key === "Enter" && active >= 0) location.assign(list.children[active].dataset.href)
    else return
    event.preventDefault()
  })

  // The focus stays in the field, or the list would close before the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault())
  list.addEventListener("click", (event) => {
    const chosen = event.target.closest("[role=option]")
    if (chosen) location.assign(chosen.dataset.href)
  })
  input.addEventListener("blur", () => show([]))
}
