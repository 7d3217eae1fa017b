import path from "node:path"

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file)
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative)
}

/** With forward slashes on every system, for a file that is committed or shared. */
export const portablePath = (from: string, file: string): string => path.relative(from, file).replaceAll(path.sep, "/")

/** For a message: relative to the working folder, if the file lies in it. */
export function shortPath(file: string): string {
  const here = process.cwd()
  return isInside(here, file) ? path.relative(here, file) || "." : file
}
