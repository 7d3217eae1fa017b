import { expect, test } from "vitest"
import { describeAction } from "../../reporters/digest/actions.ts"

test.each([
  [{ goto: "/cart" }, "Go to /cart"],
  [{ open: ["#menu", ".menu"] }, 'Open "#menu"'],
  [{ click: { role: "button", name: "Delete", confirm: true } }, 'Click the button "Delete", and confirm'],
  [{ type: { label: "Search", text: "boots" } }, 'Type "boots" into the field labelled "Search"'],
  [{ type: { selector: "#code", totp: "${KEY}" } }, 'Type a one-time code into "#code"'],
  [{ press: ["Tab", "Enter"] }, "Press Tab, then Enter"],
  [{ select: { label: "Size", option: 9 } }, 'Choose "9" in the field labelled "Size"'],
  [{ wait: "500ms" }, "Wait for 500ms"],
  [{ wait: { gone: ".spinner", text: "Saved" } }, 'Wait for ".spinner" to go and the text "Saved"'],
  [{ swipe: "left" }, 'Do {"swipe":"left"}'],
])("%j reads as: %s", (call, words) => {
  expect(describeAction(call)).toBe(words)
})
