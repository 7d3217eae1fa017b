import fs from "node:fs/promises"
import path from "node:path"
import type { Result } from "axe-core"
import { selectRules } from "../../steps/axe/rule-set.ts"
import { VIEWPORT, type Sighting } from "./parity.ts"
import type { Settings } from "./scenario.ts"
import { timeNode } from "./timed-node.ts"

export const PEER = "@axe-core/playwright"

interface PeerPage {
  readonly url: string
  readonly status: number
  readonly passedRules: number
  readonly violations: ReadonlyArray<Result>
  readonly incomplete: ReadonlyArray<Result>
}

export interface PeerRun {
  readonly seconds: number
  readonly sightings: ReadonlyArray<Sighting>
  /** What the run should have looked at and did not. */
  readonly shortfalls: ReadonlyArray<string>
}

function sightingsOf({ url, violations, incomplete }: PeerPage): Array<Sighting> {
  const ofKind = (kind: Sighting["kind"], rules: ReadonlyArray<Result>): Array<Sighting> =>
    rules.flatMap(({ id, nodes }) => nodes.map(({ target }) => ({ url, rule: id, kind, path: target.flat() })))
  return [...ofKind("violation", violations), ...ofKind("review", incomplete)]
}

/** One whole run of the peer, with the rules that Curbcut runs by default. */
export async function runPeer(urls: ReadonlyArray<string>, settings: Settings): Promise<PeerRun> {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "peer-"))
  const job = {
    urls,
    rules: selectRules("wcag22aa", { bestPractices: true }),
    viewport: VIEWPORT,
    executablePath: settings.browser,
    concurrency: settings.concurrency,
  }
  await fs.writeFile(path.join(cwd, "job.json"), JSON.stringify(job))
  const seconds = await timeNode([path.join(import.meta.dirname, "peer-process.mjs")], { cwd })
  const pages: Array<PeerPage> = JSON.parse(await fs.readFile(path.join(cwd, "results.json"), "utf8"))
  const audited = new Set(pages.filter((page) => page.status === 200 && page.passedRules > 0).map(({ url }) => url))
  return {
    seconds,
    sightings: pages.flatMap(sightingsOf),
    shortfalls: urls.filter((url) => !audited.has(url)).map((url) => `${url} was not audited by ${PEER}.`),
  }
}
