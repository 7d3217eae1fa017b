import type { CDPSession } from "playwright"

// Key presses through the tab's own session, which the browser treats as a person's.

const MODIFIERS: Readonly<Record<string, number>> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }

const KEY_CODES: Readonly<Record<string, number>> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
}

interface Key {
  readonly key: string
  readonly code: string
  readonly windowsVirtualKeyCode: number
  readonly text?: string
}

function keyOf(name: string, isShifted: boolean): Key {
  const known = KEY_CODES[name]
  if (name === "Space") return { key: " ", code: name, windowsVirtualKeyCode: 32, text: " " }
  if (known) return { key: name, code: name, windowsVirtualKeyCode: known, text: name === "Enter" ? "\r" : undefined }
  if (!/^[a-z\d]$/i.test(name)) {
    throw new Error(`"${name}" is no key. Name a letter, a digit, or one of ${Object.keys(KEY_CODES).join(", ")}`)
  }
  const capital = name.toUpperCase()
  const key = isShifted ? capital : name.toLowerCase()
  const code = `${/\d/.test(name) ? "Digit" : "Key"}${capital}`
  return { key, code, windowsVirtualKeyCode: capital.charCodeAt(0), text: key }
}

/** The events are sent without waiting for each other, and the page gets them in order. */
export async function press(session: CDPSession, chord: string, times = 1): Promise<void> {
  const held = chord.split("+")
  const { text, ...key } = keyOf(held.pop() ?? "", held.includes("Shift"))
  const unknown = held.find((name) => !MODIFIERS[name])
  if (unknown !== undefined) throw new Error(`"${unknown}" is no modifier. Use ${Object.keys(MODIFIERS).join(", ")}`)
  const event = { ...key, modifiers: held.reduce((bits, name) => bits | (MODIFIERS[name] ?? 0), 0) }
  const types = text !== undefined && held.every((name) => name === "Shift")
  const down = types ? ({ ...event, type: "keyDown", text } as const) : ({ ...event, type: "rawKeyDown" } as const)
  await Promise.all([
    ...Array.from({ length: times }, () => session.send("Input.dispatchKeyEvent", down)),
    session.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" }),
  ])
}
