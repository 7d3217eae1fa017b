import "./boot-score.js"
import { readBasket, writeBasket } from "./basket-store.js"
import { productOf, SIZES } from "./catalogue.js"
import { html, render } from "./html.js"
import { sizeGuide } from "./size-guide.js"
import { showStockLater } from "./stock.js"

const USUAL_SIZE = 8

const main = document.querySelector("main")
const product = productOf(main.dataset.product)

const fact = (name, value) =>
  html`<div>
    <dt>${name}</dt>
    <dd>${value}</dd>
  </div>`
const score = ([name, value]) => fact(name, html`<boot-score value="${value}"></boot-score>`)

render(
  main,
  html`<div class="product">
      <img class="picture" src="/images/${product.id}.svg" alt="${product.look}" width="480" height="400" />
      <div>
        <p class="eyebrow">${product.kind}</p>
        <h1>${product.name}</h1>
        <p class="price">£${product.price}</p>
        <p>${product.story}</p>
        <form class="buy">
          <div class="field">
            <label for="size">Size</label>
            <select id="size" name="size">
              ${SIZES.map(({ uk }) => html`<option value="${uk}">UK ${uk}</option>`)}
            </select>
          </div>
          <button class="button">Add to basket</button>
          <button class="text-button" id="open-size-guide" type="button" aria-haspopup="dialog">Size guide</button>
        </form>
        <p class="added" role="status"></p>
        <div class="stock"></div>
        <dl class="facts">
          ${Object.entries(product.scores).map(score)} ${fact("Weight", `${product.grams} g a boot`)}
        </dl>
      </div>
    </div>
    ${sizeGuide}`,
)

const size = main.querySelector("#size")
size.value = USUAL_SIZE

main.querySelector(".buy").addEventListener("submit", (event) => {
  event.preventDefault()
  writeBasket([...readBasket(), { id: product.id, size: size.value }])
  main.querySelector(".added").textContent = "1 item added"
})
main.querySelector("#open-size-guide").addEventListener("click", () => main.querySelector("#size-guide").showModal())
showStockLater(main.querySelector(".stock"), product)
