import { readBasket, writeBasket } from "./basket-store.js"
import { render } from "./html.js"
import { summary } from "./summary.js"

render(document.querySelector("#summary"), summary(readBasket()))

document.querySelector("#checkout").addEventListener("submit", (event) => {
  event.preventDefault()
  if (readBasket().length === 0) {
    document.querySelector("#error").textContent = "Your basket is empty. Add a pair of boots first."
    return
  }
  writeBasket([])
  location.assign("/thanks")
})
