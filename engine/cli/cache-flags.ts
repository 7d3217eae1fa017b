import path from "node:path"
import { STATE_FOLDER } from "../store/location.ts"
import { textFlag, toggle } from "./flags.ts"

const DEFAULT_CACHE = `${STATE_FOLDER}/cache`

export const cacheInputs = {
  noCache: toggle("no-cache", "Reuse no results of earlier runs, and keep none"),
  cacheDir: textFlag("cache-dir", "DIR", `The folder of results to reuse, by default ${DEFAULT_CACHE}`),
}

interface CacheInputs {
  readonly noCache: boolean
  readonly cacheDir?: string | undefined
}

export const cacheFolderOf = ({ noCache, cacheDir = DEFAULT_CACHE }: CacheInputs): string | undefined =>
  noCache ? undefined : path.resolve(cacheDir)
