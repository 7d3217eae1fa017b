// What the scripted models of these tests say.

export const ACCOUNT = {
  affected: "People who use a screen reader or voice control.",
  why: "They hear a button and not what it does.",
  steps: ["Name the button.", "Check the others like it."],
  effort: "small",
}

export const set = (name, value) => ({ do: "set-attribute", name, value })

export const NAMING = { ...ACCOUNT, patch: { edits: [set("aria-label", "Search")] } }

/** The title of the page that a call is about. */
export const caseOf = ({ prompt }) => JSON.parse(prompt).page.title
