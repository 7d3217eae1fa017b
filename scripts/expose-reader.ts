import { readFile } from "node:fs/promises"
import { fileURLToPath } from "node:url"
import type { Plugin } from "rolldown"

const ID = "virtual-screen-reader:inner"
const LIBRARY = "@guidepup/virtual-screen-reader"

/** Their types are in schemas/scene/library.d.ts. A name that a new version drops fails the build. */
const EXPOSED = [
  "computeAccessibleName",
  "getAccessibleAttributeLabels",
  "getHtmlAriaRole",
  "getNodeAccessibilityData",
  "getNodeSet",
  "getRole",
  "getSpokenPhrase",
  "mapAliasedRoles",
  "roles",
  "sanitizeString",
  "shouldIgnoreChildren",
]

/** The public API, which brings in a library for simulated typing. */
const PUBLIC_API = /^import \{ userEvent \}.*$|^var virtual = new Virtual\(\);\nexport \{[^}]*\};$/gm

/**
 * Makes the virtual screen reader's inner functions importable by page code. Its public API searches the whole tree at
 * each step, and sees neither shadow roots nor frames. package.json pins the version.
 */
export const exposeReader: Plugin = {
  name: "curbcut:expose-reader",
  resolveId: (id) => (id === ID ? fileURLToPath(import.meta.resolve(LIBRARY)) : null),
  async load(id) {
    // dom-accessibility-api uses its stand-in for Set, an array, even where Set exists. That makes a long name quadratic.
    if (/dom-accessibility-api.dist.polyfills.SetLike\.mjs$/.test(id)) return "export default Set"
    if (id !== fileURLToPath(import.meta.resolve(LIBRARY))) return null
    const source = await readFile(id, "utf8")
    return `${source.replace(PUBLIC_API, "")}\nexport { ${EXPOSED.join(", ")} }`
  },
}
