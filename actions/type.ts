import type { CDPSession, Page } from "playwright"
import type { Action, ActionContext } from "../schemas/step.ts"
import { oneWayToName, targetProperties, type TargetMap } from "../schemas/target.ts"
import { find, unusable, whenReady, type Found, type Kind } from "./element.ts"
import { oneTimeCode } from "./one-time-code.ts"
import { poll } from "./poll.ts"

const options = {
  type: "object",
  properties: {
    ...targetProperties,
    text: { type: ["string", "number"], description: "What to type. Empty text clears the field." },
    totp: {
      type: "string",
      minLength: 1,
      description: "In place of `text`: the base32 key or `otpauth://` address from which to make a one-time code.",
    },
  },
  ...oneWayToName,
  allOf: [{ oneOf: [{ required: ["text"] }, { required: ["totp"] }] }],
  additionalProperties: false,
} as const

const FIELD: Kind = {
  selector:
    "input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], " +
    "[type=file], [type=hidden]), textarea, [contenteditable]:not([contenteditable=false])",
  noun: "a field that takes text",
}

/** Which keys set these depends on the locale, so they are given their value in HTML's own format. */
const PICKERS = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"])

/** Runs in the page. */
function inspect(element: HTMLElement): { isReady: boolean; isEmpty: boolean; isSecret: boolean; type?: string } {
  const { value = element.textContent, type, autocomplete = "" } = element as Partial<HTMLInputElement>
  return {
    isReady: element.matches(":focus:not([readonly])"),
    isEmpty: value === "",
    isSecret: type === "password" || /password|one-time-code|cc-/.test(autocomplete),
    type,
  }
}

/** Keys go wherever the focus is, so a field that will not take it must stop the action. */
async function focus(context: ActionContext, field: Found): Promise<ReturnType<typeof inspect>> {
  const focused = await poll(context, async () => {
    await field.element.focus()
    const state = await field.element.evaluate(inspect)
    return state.isReady && state
  })
  if (!focused) throw await unusable(field, "takes no focus")
  return focused
}

/** Playwright sends no key events for a character that an American keyboard lacks. */
async function sendKeys(page: Page, text: string): Promise<void> {
  let session: CDPSession | undefined
  for (const key of text.replaceAll("\r\n", "\n")) {
    if (key <= "~") await page.keyboard.type(key)
    else {
      session ??= await page.context().newCDPSession(page)
      await session.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key })
      await session.send("Input.dispatchKeyEvent", { type: "keyUp", key })
    }
  }
  await session?.detach()
}

const type: Action<TargetMap & { readonly text?: string | number; readonly totp?: string }> = {
  name: "type",
  description: "Types into a field, key by key, in place of what it holds.",
  options,
  secrets: ["text", "totp"],
  async run({ text, totp, ...target }, context) {
    const field = await find(context, [target], FIELD)
    const keys = totp === undefined ? String(text) : await oneTimeCode(totp, context.pause)
    const { isEmpty, isSecret, type = "" } = await focus(context, field)
    if (!isSecret) context.disclose("text")
    if (PICKERS.has(type)) {
      return whenReady(field, (element) => element.fill(keys)).catch((error: unknown) => {
        if (!String(error).includes("Malformed value")) throw error
        throw new Error(`${field.subject} takes a ${type} as HTML writes it, such as 2030-01-31 for a date`)
      })
    }
    if (!isEmpty) await whenReady(field, (element) => element.clear())
    await sendKeys(context.page, keys)
  },
}

export default type
