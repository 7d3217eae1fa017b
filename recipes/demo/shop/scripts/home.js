import { card } from "./card.js"
import { PRODUCTS } from "./catalogue.js"
import { render } from "./html.js"

render(document.querySelector("#cards"), PRODUCTS.map(card))
