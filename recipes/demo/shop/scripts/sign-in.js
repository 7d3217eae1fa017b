import { signIn } from "./session.js"

const form = document.querySelector("#sign-in")

form.addEventListener("submit", (event) => {
  event.preventDefault()
  if (signIn(form.elements.email.value, form.elements.password.value)) location.assign("/account/")
  else document.querySelector("#error").textContent = "That email and password do not match. Use the demo account."
})
