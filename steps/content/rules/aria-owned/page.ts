import { ancestryOf, attribute, ownTextOf } from "../../../../schemas/dom.ts"
import { isTrue } from "../../../../schemas/scene/exposure.ts"
import type { Facts } from "../../page/facts.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

const MENU = "group menu menuitem menuitemcheckbox menuitemradio separator"
const TABLE = "caption row rowgroup"

/** https://www.w3.org/TR/wai-aria-1.2/#mustContain, with the captions, separators and submenus that it allows elsewhere. */
const OWNED: ReadonlyMap<string, ReadonlyArray<string>> = new Map(
  Object.entries({
    grid: TABLE,
    list: "listitem",
    listbox: "group option separator",
    menu: MENU,
    menubar: MENU,
    row: "cell columnheader gridcell rowheader",
    rowgroup: "row",
    table: TABLE,
    tablist: "tab",
    tree: "group treeitem",
    treegrid: TABLE,
  }).map(([role, owned]) => [role, owned.split(" ")]),
)

/** The rows of a layout table have no role. */
const ROW = "table:not([role=none], [role=presentation]) > * > tr:has(> [role])"

/** axe looks only at an explicit role, and at `ul` and `ol`. */
const CANDIDATES = `menu, ${ROW}, ${[...OWNED.keys()].map((role) => `[role~=${role}]`).join()}`

/** These only wrap or style what is in them, or are an icon. */
const WRAPPERS = new Set(["", ..."code emphasis generic graphics-document none paragraph strong time".split(" ")])

/** What the element owns and should not. It sees through wrappers, and through groups where they are allowed. */
function* straysIn(parent: Element, allowed: ReadonlyArray<string>, facts: Facts): Generator<Element> {
  for (const child of facts.scene.childrenOf(parent)) {
    if (!facts.isExposed(child)) continue
    const role = facts.roleOf(child)
    if (role === "group" && allowed.includes(role)) yield* straysIn(child, allowed, facts)
    else if (allowed.includes(role) || (child.localName === "li" && allowed.includes("listitem"))) continue
    else if (!WRAPPERS.has(role) || (role !== "none" && ownTextOf(child) !== "")) yield child
    else yield* straysIn(child, allowed, facts)
  }
}

const isBusy = (element: Element): boolean => ancestryOf(element).some((each) => isTrue(attribute(each, "aria-busy")))

export default {
  appliesTo: (facts) =>
    facts.all(CANDIDATES).filter((each) => OWNED.has(facts.roleOf(each)) && facts.isExposed(each) && !isBusy(each)),
  expects(element, facts) {
    const role = facts.roleOf(element)
    const strays = [...straysIn(element, OWNED.get(role) ?? [], facts)]
    const roles = new Set(strays.map(facts.roleOf).filter((each) => !WRAPPERS.has(each)))
    if (roles.size > 0)
      return { kind: "violation", message: `The role ${role} may not own ${[...roles].sort().join(" or ")}.` }
    if (!strays[0]) return undefined
    const text = quoted(flat(strays[0].textContent))
    return { kind: "review", message: `The text ${text} is in no item of this ${role}. Check that it can be heard.` }
  },
} satisfies PageRule
