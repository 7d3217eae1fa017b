import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"

/** Whether git says yes, when asked in a file's folder. Without git or a repository, it does not. */
function gitAffirms(file: string, ...question: Array<string>): boolean {
  return spawnSync("git", question, { cwd: path.dirname(file), stdio: "ignore" }).status === 0
}

export const isTracked = (file: string): boolean =>
  gitAffirms(file, "--literal-pathspecs", "ls-files", "--error-unmatch", "--", path.basename(file))

/**
 * Lists a file in the .gitignore beside it, unless git ignores it already. The working folder may become a repository
 * later, so it counts as one. Gives the .gitignore, if it has changed it.
 */
export function keepOutOfGit(file: string): string | undefined {
  const isInProject = file.startsWith(process.cwd() + path.sep) || gitAffirms(file, "rev-parse", "--show-toplevel")
  if (!isInProject || gitAffirms(file, "check-ignore", "--quiet", "--", `./${path.basename(file)}`)) return undefined
  const list = path.join(path.dirname(file), ".gitignore")
  const listed = fs.existsSync(list) ? fs.readFileSync(list, "utf8") : ""
  const pattern = `/${path.basename(file).replace(/[\\*?[]| $/g, "\\$&")}`
  if (listed.trimEnd().split(/\r?\n/).at(-1) === pattern) return undefined
  fs.appendFileSync(list, `${listed === "" || listed.endsWith("\n") ? "" : "\n"}${pattern}\n`)
  return list
}
