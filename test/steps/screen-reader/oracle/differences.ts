import { diffArrays } from "diff"
import { inPage } from "./script.ts"

/** Chromium's own names for what has an ARIA role, or is spoken as if it had. */
const ALIASES = {
  StaticText: "text",
  RootWebArea: "document",
  Iframe: "frame",
  IframePresentational: "frame",
  DisclosureTriangle: "button",
  DisclosureTriangleGrouped: "button",
  ColorWell: "button",
  Date: "textbox",
  DateTime: "textbox",
  InputTime: "textbox",
  Figcaption: "caption",
  Video: "video",
  Audio: "audio",
  img: "image",
}
/** They give structure to the tree, and no reader speaks them. */
const SILENT =
  /^(|generic|none|InlineTextBox|LineBreak|LabelText|Legend|Abbr|Canvas|DescriptionList|MenuListPopup|ListMarker|Layout\w+)$/
/** What the browser puts inside them is its own controls, or a value that is spoken with the field. */
const LEAVES = /^(textbox|searchbox|spinbutton|slider|ListMarker|Date|DateTime|InputTime|Video|Audio|option)$/
/** The names that a reader speaks. That of a row or a cell only repeats its text. */
const NAMED =
  /^(link|button|heading|image|textbox|searchbox|checkbox|radio|combobox|option|tab|menuitem|navigation|region|dialog|frame)$/

async function chromiumItems(page) {
  const session = await page.context().newCDPSession(page)
  const { nodes } = await session.send("Accessibility.getFullAXTree")
  await session.detach()
  const byId = new Map(nodes.map((node) => [node.nodeId, node]))
  const items = []
  function add({ ignored, role, name, childIds = [] }) {
    if (!ignored) items.push({ role: ALIASES[role.value] ?? role.value, name: name?.value ?? "" })
    if (LEAVES.test(role?.value)) return
    for (const id of childIds) if (byId.has(id)) add(byId.get(id))
  }
  add(nodes[0])
  return items
}

/** Words and roles in order. Case and spacing are the layout's doing, and so is where a run of text is cut. */
function tokensOf(items) {
  return items.flatMap(({ role, name }, index) => {
    if (
      role === "text" &&
      /^(option|button)$/.test(items[index - 1]?.role) &&
      name.trim() === items[index - 1].name.trim()
    )
      return []
    const words = name.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? []
    if (role === "text") return words.map((word) => ({ role, key: word, name: word }))
    return SILENT.test(role) ? [] : [{ role, name, key: `<${role} ${NAMED.test(role) ? words.join("") : ""}>` }]
  })
}

/** Where the transcript of a page's top document departs from Chromium's accessibility tree. */
export async function differencesIn(page) {
  const theirs = tokensOf(await chromiumItems(page))
  const ours = tokensOf(await inPage(page, "items"))
  const changes = diffArrays(theirs, ours, { comparator: (a, b) => a.key === b.key })
  const differences = changes.flatMap(({ added, removed, value }) => {
    if (!added && !removed) return []
    const change = added ? "added" : "omitted"
    const text = value.filter(({ role }) => role === "text").map(({ name }) => name)
    return [
      ...value.filter(({ role }) => role !== "text").map(({ role, name }) => ({ change, role, name })),
      ...(text.length > 0 ? [{ change, role: "text", name: text.join(" ") }] : []),
    ]
  })
  return { compared: theirs.length, differences }
}
