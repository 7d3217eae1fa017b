import { roles } from "virtual-screen-reader:inner"
import { matches } from "../../../schemas/dom.ts"
import type { RenderedElement } from "../../../schemas/scene/rendered.ts"
import { implicitRoleOf } from "../../../schemas/scene/roles.ts"

const SYNONYMS: Readonly<Record<string, string>> = { presentation: "none", image: "img", directory: "list" }

/** https://www.w3.org/TR/wai-aria-1.2/#global_states */
const GLOBAL = `atomic busy controls current describedby details dropeffect
  flowto grabbed keyshortcuts label labelledby live owns relevant roledescription`
  .split(/\s+/)
  .map((name) => `aria-${name}`)

const FOCUSABLE = `:is(:any-link, button, input:not([type=hidden i]), select, textarea, iframe, audio[controls],
  video[controls], details > summary:first-of-type, [contenteditable]:read-write):not(:disabled)`

export function isFocusable({ source, attributes }: RenderedElement): boolean {
  const hasTabIndex = /^\s*[-+]?\d/.test(attributes["tabindex"] ?? "")
  return hasTabIndex ? !matches(source, ":disabled") : matches(source, FOCUSABLE)
}

const canonical = (role: string): string => (Object.hasOwn(SYNONYMS, role) ? (SYNONYMS[role] as string) : role)

/** The first token of the `role` attribute that is a role. */
export function explicitRoleOf({ attributes }: RenderedElement): string | undefined {
  const tokens = attributes["role"]?.toLowerCase().split(/\s+/)
  return tokens?.map(canonical).find((token) => Object.hasOwn(roles, token))
}

export const nativeRoleOf = (element: RenderedElement): string => canonical(implicitRoleOf(element))

/** https://www.w3.org/TR/wai-aria-1.2/#conflict_resolution_presentation_none */
export function semanticRoleOf(element: RenderedElement): string {
  const role = explicitRoleOf(element) ?? nativeRoleOf(element)
  if (role !== "none") return role
  const isInConflict = isFocusable(element) || GLOBAL.some((name) => element.hasAttribute(name))
  if (!isInConflict) return role
  return element.localName === "img" ? "img" : nativeRoleOf(element)
}
