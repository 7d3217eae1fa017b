import path from "node:path"
import { tooWide } from "./root.ts"

type KindOf = (folder: string, name: string) => Promise<"file" | "folder" | undefined>

const BUILT = /\.(css|m?js)$/i
const SOURCE = /\.(m?ts|[jt]sx|vue|svelte|s[ac]ss|less)$/i

// These travel in a header, so they hold no file's name.
const UNBUILT = "it is source that a browser cannot use. Audit the built site, or the development server's address"
const ABOVE = "it lies above the folder that is served. Give the site's top folder, and not a part of it"
const PREFIXED =
  "the site was built to be served under a path. Serve it there and give its address, or build it for the path /"

/**
 * Why the script or stylesheet `name` cannot reach a page from `root`, though the site's visitors would get it. A file
 * that is simply missing has no such reason, since they lack it too.
 */
export async function whyUnservable(root: string, name: string, kindOf: KindOf): Promise<string | undefined> {
  const isThere = (await kindOf(root, name)) === "file"
  if (isThere) return SOURCE.test(name) ? UNBUILT : undefined
  if (!BUILT.test(name)) return undefined
  if (await liesAbove(root, name, kindOf)) return ABOVE
  return (await liesWithoutPrefix(root, name, kindOf)) ? PREFIXED : undefined
}

/** A browser drops each `..` that leads above the root, so `../site.css` is asked for as `/site.css` is. */
async function liesAbove(root: string, name: string, kindOf: KindOf): Promise<boolean> {
  for (let folder = path.dirname(root); (await tooWide(folder)) === undefined; folder = path.dirname(folder)) {
    if ((await kindOf(folder, name)) === "file") return true
  }
  return false
}

async function liesWithoutPrefix(root: string, name: string, kindOf: KindOf): Promise<boolean> {
  const [first = "", ...rest] = name.split("/").filter(Boolean)
  // Under a folder that the site has, it is a broken relative address.
  if ((await kindOf(root, first)) !== undefined) return false
  const kinds = await Promise.all(rest.map((_, index) => kindOf(root, rest.slice(index).join("/"))))
  return kinds.includes("file")
}
