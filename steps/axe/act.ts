import type axe from "axe-core"
import { attribute, matches, read } from "../../schemas/dom.ts"
import { ROLES } from "../../schemas/roles.ts"

// Runs in the page. An axe rule may be wider than the W3C ACT rules that it is filed under, or span several. This tells
// which of them one finding fails. The definitions are at https://www.w3.org/WAI/standards-guidelines/act/rules/

interface Check {
  readonly id: string
  readonly result?: boolean
  readonly data: unknown
}

type Narrowing = (element: Element, failed: ReadonlyArray<Check>) => Array<string>

const when = (isFailed: boolean, id: string): Array<string> => (isFailed ? [id] : [])

const keyOf = (checks: ReadonlyArray<Check>): string =>
  checks.map(({ data }) => (data as { messageKey?: string } | null)?.messageKey).join()

const isRole = (token: string): boolean =>
  (ROLES as ReadonlyArray<string>).includes(token) || /^(doc|graphics)-/.test(token)

const explicitRoleOf = (element: Element): string | undefined =>
  attribute(element, "role")?.toLowerCase().split(/\s+/).find(isRole)

const NAME_RULES: ReadonlyArray<readonly [roles: RegExp, id: string]> = [
  [/^button$/, "97a4e1"],
  [/^(link|doc-(backlink|biblioref|glossref|noteref))$/, "c487ae"],
  [/^menuitem$/, "m6b1q3"],
  [/^((menuitem)?(checkbox|radio)|(combo|list|search|text)box|slider|spinbutton|switch)$/, "e086e5"],
  [/^img$/, "23a2a8"],
  [/^heading$/, "ffd0e9"],
]

/** ACT has a rule for the name of each role, and axe one for each tag. `native` is that of the tag's own role. */
const byRole =
  (native: string): Narrowing =>
  (element) => {
    const role = explicitRoleOf(element)
    if (role === undefined || role === "none" || role === "presentation") return [native]
    return NAME_RULES.filter(([roles]) => roles.test(role)).map(([, id]) => id)
  }

const isBusy = (element: Element): boolean => matches(element, "[aria-busy=true i], [aria-busy=true i] *")

const NEEDS_CONTEXT =
  "cell columnheader gridcell listitem menuitem menuitemcheckbox menuitemradio option row rowheader tab treeitem"
    .split(" ")
    .map((role) => `[role=${role}]`)
    .join()

/** A wrapper with no role comes between an item and its context once it is exposed. */
const hasExposedWrapper = (element: Element): boolean =>
  [...read(element, "children")].some(
    (child) =>
      matches(child, `:is(div, span):not([role]):has(> :is(${NEEDS_CONTEXT}))`) &&
      child.getAttributeNames().some((name) => name === "tabindex" || name.startsWith("aria-")),
  )

function namesNoOtherCell(table: HTMLTableElement): boolean {
  const cells = [...table.rows].flatMap((row) => [...row.cells])
  const ids = new Set(cells.map(({ id }) => id))
  return cells.some((cell) => cell.headers.match(/\S+/g)?.some((id) => id === cell.id || !ids.has(id)))
}

const REFERENCE = /^aria-(actions|activedescendant|controls|describedby|details|flowto|labelledby|owns)=/

const SPACING: Readonly<Record<string, string>> = {
  "important-letter-spacing": "24afc2",
  "important-word-spacing": "9e45ec",
  "important-line-height": "78fd32",
}

const NARROWINGS: Readonly<Record<string, Narrowing>> = {
  "aria-command-name": byRole("97a4e1"),
  "aria-toggle-field-name": byRole("e086e5"),
  "button-name": byRole("97a4e1"),
  "input-button-name": byRole("97a4e1"),
  "link-name": byRole("c487ae"),
  "summary-name": byRole("2t702h"),
  "aria-allowed-attr": (_, failed) => when(keyOf(failed) !== "caseSensitive", "5c01ea"),
  "aria-roles": (element) => when(explicitRoleOf(element) === undefined, "674b10"),
  "aria-required-children": (element) => [
    // An owner of nothing owns nothing wrong.
    ...when(!isBusy(element) && matches(element, ":not(:empty), [aria-owns]"), "bc4a75"),
    ...when(hasExposedWrapper(element), "ff89c9"),
  ],
  "aria-valid-attr-value"(element, failed) {
    const pairs = failed.flatMap(({ id, data }) =>
      id === "aria-valid-attr-value" && Array.isArray(data) ? (data as Array<string>) : [],
    )
    const mustControl = matches(element, "[role=scrollbar], [role=combobox][aria-expanded=true i]")
    return [
      ...when(
        pairs.some((pair) => !REFERENCE.test(pair)),
        "6a7281",
      ),
      ...when(mustControl && pairs.some((pair) => pair.startsWith("aria-controls=")), "in6db8"),
    ]
  },
  "avoid-inline-spacing": (_, failed) => failed.flatMap(({ id }) => SPACING[id] ?? []),
  "frame-title": (element) => when(matches(element, "iframe:not([role=none], [role=presentation])"), "cae760"),
  list(element) {
    const stray = ":has(> :not(li:not([role]), script, template, [role=listitem], [role=none], [role=presentation]))"
    return when(!isBusy(element) && matches(element, stray), "bc4a75")
  },
  // A descendant with a negative tabindex is no tab stop.
  "nested-interactive": (element, failed) =>
    when(
      keyOf(failed) !== "notHidden" ||
        matches(
          element,
          ':has(:is(:any-link, button, input, select, textarea, [tabindex]):not([tabindex^="-"], :disabled))',
        ),
      "307n5z",
    ),
  "object-alt": (element) =>
    when(
      !explicitRoleOf(element) && (element as HTMLObjectElement).contentDocument?.contentType !== "text/html",
      "8fc3b6",
    ),
  "td-headers-attr": (table) => when(namesNoOtherCell(table as HTMLTableElement), "a25f45"),
}

/** By axe's rule. A rule that is absent fails all the ACT rules that it is filed under. */
export type ActRules = Readonly<Record<string, ReadonlyArray<string>>>

type Outcome = Record<"any" | "all" | "none", Array<Check>> & { node: { node: axe.DqElement; act?: ActRules } }

export function markActRules({ results }: axe.PartialResult): void {
  for (const { id, nodes } of results) {
    const narrow = NARROWINGS[id]
    if (!narrow) continue
    for (const { node, any, all, none } of nodes as unknown as Array<Outcome>) {
      const failed = [
        ...(any.some(({ result }) => result === true) ? [] : any.filter(({ result }) => result === false)),
        ...all.filter(({ result }) => result === false),
        ...none.filter(({ result }) => result === true),
      ]
      if (failed.length > 0) node.act = { ...node.act, [id]: narrow(node.node.element, failed) }
    }
  }
}
