import { Document, isMap, isScalar, visit } from "yaml"
import type { Results, View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { describeAction } from "../digest/actions.ts"
import { addressOf, type Address } from "../digest/address.ts"
import { conditionsOf } from "../digest/devices.ts"

/** How to get to a view. `reproduce.hbs` takes it. */
export interface Reproduction {
  readonly device: string
  readonly conditions: string | undefined
  readonly user: string | undefined
  /** What is done before the page is opened. */
  readonly before: ReadonlyArray<string>
  /** A journey opens its pages itself. */
  readonly page: Address | undefined
  readonly actions: ReadonlyArray<string>
  /** Steps for a recipe. */
  readonly yaml: string
}

/** A step as people write one: its options in a block, and each action and list of pages on a line. */
function yamlOf(step: object): string {
  const document = new Document([step], { aliasDuplicateObjects: false })
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || key.value === "do" || isScalar(value)) return undefined
      if (isMap(value) && value.has("do")) return undefined
      Object.assign(value as object, { flow: true })
      return visit.SKIP
    },
  })
  return document.toString({ lineWidth: 0 }).trimEnd()
}

/** A recipe would read `${NAME}` as a variable, which a page's own text must never become. */
const literal = (text: string): string => text.replaceAll("${", () => "$${")

function stepOf(view: View, alike: ReadonlyArray<View>, page: string, results: Results): object {
  const { state, actions = [], journey } = view
  if (state === LOADED || actions.length === 0) return { pages: [page] }
  const users = [...new Set(alike.flatMap(({ user }) => user ?? []))]
  const scope = {
    pages: [journey === undefined ? page : "/"],
    devices: results.devices.length > 1 ? [...new Set(alike.map(({ device }) => device))] : undefined,
    users: users.length > 0 ? users : undefined,
  }
  return { state: { name: state, ...scope, do: actions } }
}

/** The YAML also names the devices and users of `alike`: views that the same actions reach. */
export function reproductionOf(view: View, results: Results, alike: ReadonlyArray<View> = [view]): Reproduction {
  const { device, user, actions = [], journey } = view
  const page = addressOf(view.url, results.run)
  const known = results.devices.find(({ name }) => name === device)
  // Storage that leads the actions is in place before the page starts.
  const early = journey === undefined ? actions.findIndex((action) => !("storage" in action)) : 0
  const split = early === -1 ? actions.length : early
  const yaml = yamlOf(stepOf(view, alike, view.explored ? page.label : literal(page.label), results))
  return {
    device,
    conditions: known && conditionsOf(known),
    user,
    before: actions.slice(0, split).map(describeAction),
    page: journey === undefined ? page : undefined,
    actions: actions.slice(split).map(describeAction),
    yaml: view.explored ? literal(yaml) : yaml,
  }
}
