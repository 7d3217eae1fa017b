import { readFile } from "node:fs/promises"
import Handlebars from "handlebars"
import { rolldown, type Plugin } from "rolldown"
import { verifiedAxe } from "../steps/axe/integrity.ts"
import { exposeReader } from "./expose-reader.ts"

interface Content {
  readonly text: string
  /** The files that it was made from, for their licences. */
  readonly files: ReadonlyArray<string>
}

/** Bundles a module into one JavaScript expression, whose value is the module's exports. */
async function bundleExpression(input: string): Promise<Content> {
  const bundle = await rolldown({
    input,
    platform: "browser",
    // axe is embedded as it is published, so that its hash can be checked. steps/axe/audit.ts gives it this name.
    external: ["axe-core"],
    plugins: [exposeReader],
    logLevel: "silent",
  })
  const { output } = await bundle.generate({
    format: "iife",
    name: "exported",
    exports: "named",
    minify: false,
    globals: { "axe-core": "publishedAxe" },
  })
  await bundle.close()
  const [{ code, exports, moduleIds }] = output
  return { text: `(() => {\n${code}\n${exports.length > 0 ? "return exported" : ""} })()`, files: moduleIds }
}

/**
 * Build-time imports, shared by the build and the tests. Their types are in `schemas/embedded.d.ts`.
 * `?script` is code for a page, `?template` a compiled Handlebars template, and `?text` a file's text.
 */
export const embed: Plugin = {
  name: "curbcut:embed",
  async load(id) {
    const [, file, kind] = /^(.+)\?(script|template|text)$/.exec(id) ?? []
    if (file === undefined) return null
    const { text, files } =
      kind === "script" ? await bundleExpression(file) : { text: await readFile(file, "utf8"), files: [file] }
    if (file.endsWith("axe.min.js")) verifiedAxe(text)
    // Handlebars' types call the result an object, but it is the source text of one.
    const value = kind === "template" ? (Handlebars.precompile(text) as string) : JSON.stringify(text)
    return { code: `export default ${value}`, moduleType: "js", meta: { embedded: files } }
  },
}
