import { intercept, tellHeldBack } from "./natives.ts"

// As in a user's own tab, where pop-ups are blocked and a script cannot close the window.

intercept(window, "open", (call, parameters) => {
  if (/^_(self|top|parent)$/.test(String(parameters[1]))) return call(parameters)
  tellHeldBack("tab")
  return null
})
intercept(window, "close", () => undefined)
