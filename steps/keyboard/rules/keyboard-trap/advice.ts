// The keys that a page's text names.

const MODIFIERS: Readonly<Record<string, string>> = {
  ctrl: "Control",
  control: "Control",
  strg: "Control",
  alt: "Alt",
  option: "Alt",
  shift: "Shift",
  maj: "Shift",
  umschalt: "Shift",
  cmd: "Meta",
  command: "Meta",
  meta: "Meta",
}
const NAMED: Readonly<Record<string, string>> = {
  esc: "Escape",
  escape: "Escape",
  enter: "Enter",
  return: "Enter",
  tab: "Tab",
  space: "Space",
  home: "Home",
  end: "End",
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
}

const MODIFIER = `(?:${Object.keys(MODIFIERS).join("|")})`
const FUNCTION_KEY = "f(?:1[0-2]|[1-9])"
const KEY = `${FUNCTION_KEY}|${Object.keys(NAMED).join("|")}|[a-z\\d]`
const CHORD = new RegExp(
  `\\b((?:${MODIFIER}(?:\\s*[-+]\\s*| and ))+)(${KEY})\\b|\\b(${FUNCTION_KEY})\\b|\\b(?:press|hit|type) (?:the )?["'“‘]?([a-z\\d])["'”’]? (?:key|to)\\b`,
  "gi",
)

/** As `press` takes them, in the order of the text. */
export function keysIn(text: string): Array<string> {
  const chords = Array.from(text.matchAll(CHORD), ([, held = "", ...keys]) => {
    const key = keys.find(Boolean) ?? ""
    const modifiers = held.toLowerCase().match(/[a-z]+/g) ?? []
    return [...modifiers.flatMap((name) => MODIFIERS[name] ?? []), NAMED[key.toLowerCase()] ?? key.toUpperCase()].join(
      "+",
    )
  })
  return [...new Set(chords)].filter((chord) => chord !== "Shift+Tab")
}

/** A sentence that seems to tell of a way out, by a key that `keysIn` does not know. */
export const hasUnreadAdvice = (text: string): boolean =>
  text
    .split(/[.\n]\s/)
    .some(
      (part) =>
        /\b(press|keys?)\b/i.test(part) &&
        /\b(exit|leave|get out)\b/i.test(part) &&
        !/\b(esc(ape)?|tab|enter)\b/i.test(part) &&
        keysIn(part).length === 0,
    )
