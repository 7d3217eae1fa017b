import Handlebars from "handlebars/runtime"
import { counted, numeral } from "../../../schemas/count.ts"
import { defectModel, placesModel, type Catalog } from "../catalog.ts"
import { choicesOf } from "./choices.ts"
import { enableControls } from "./controls.ts"
import { required } from "./dom.ts"
import { defectList, type Draw } from "./list.ts"
import { search, type Query } from "./search.ts"

type Templates = Readonly<Record<"address" | "defect" | "places" | "reproduce", TemplateSpecification>>

function drawWith(templates: Templates, catalog: Catalog): Draw {
  const partials = {
    address: Handlebars.template(templates.address),
    defect: Handlebars.template(templates.defect),
    places: Handlebars.template(templates.places),
    reproduce: Handlebars.template(templates.reproduce),
  }
  return {
    defect: (entry) => partials.defect(defectModel(catalog, entry), { partials }),
    places: ({ entry, places }, limit) => partials.places(placesModel(catalog, entry, places, limit), { partials }),
  }
}

/** Adds search, filters and paging to a report that is already readable. */
export function start(templates: Templates): void {
  const catalog = JSON.parse(required("#catalog").textContent) as Catalog
  enableControls()
  document.documentElement.classList.add("scripted")
  if (catalog.entries.length === 0) return
  const form = required<HTMLFormElement>(".filters")
  const searchBox = required<HTMLInputElement>("[name=search]", form)
  const clear = required(".clear", form)
  const draw = drawWith(templates, catalog)
  const lists = [...document.querySelectorAll<HTMLElement>("section:has(.defects)")].map((section) =>
    defectList(section, catalog.entries, draw),
  )

  function filter(): void {
    const query = Object.fromEntries(new FormData(form)) as Query
    const matches = search(catalog, query)
    for (const list of lists) list.show(matches)
    clear.hidden = Object.values(query).every((value) => value === "")
    const share = `Showing ${numeral(matches.length)} of ${counted(catalog.entries.length, "defect")}`
    required("[role=status]", form).textContent = clear.hidden ? "" : share
  }

  function followLink(): void {
    const entry = catalog.entries.find(({ card }) => location.hash === `#defect-${card.id}`)
    if (!entry) return
    // A defect that is filtered out, or far down the list, is brought up by a search for its id.
    if (!document.getElementById(location.hash.slice(1))) {
      form.reset()
      searchBox.value = entry.card.id
      filter()
    }
    for (const list of lists) list.reveal(entry.card.id)
  }

  for (const [name, choices] of Object.entries(choicesOf(catalog))) {
    const options = document.createDocumentFragment()
    for (const { label, value } of choices) options.append(new Option(label, value))
    const select = required(`[name=${name}]`, form)
    select.append(options)
    // One choice would filter nothing.
    if (select.parentElement) select.parentElement.hidden = choices.length < 2
  }
  document.addEventListener("click", ({ target }) => {
    const link = (target as Element).closest<HTMLElement>("a[data-criterion]")
    if (!link) return
    form.reset()
    required<HTMLSelectElement>("[name=criterion]", form).value = link.dataset["criterion"] ?? ""
    filter()
  })
  form.addEventListener("input", filter)
  form.addEventListener("submit", (event) => event.preventDefault())
  clear.addEventListener("click", () => {
    form.reset()
    searchBox.focus()
    filter()
  })
  window.addEventListener("hashchange", followLink)
  filter()
  followLink()
}
