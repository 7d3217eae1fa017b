import { intercept } from "./natives.ts"

// As in a user's own tab, where pop-ups are blocked and a script cannot close the window.

intercept(window, "open", (call, parameters) =>
  /^_(self|top|parent)$/.test(String(parameters[1])) ? call(parameters) : null,
)
intercept(window, "close", () => undefined)
