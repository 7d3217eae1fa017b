import { randomUUID } from "node:crypto"
import fs from "node:fs"
import { expect, vi } from "vitest"
import { linksTo, NAMELESS, page, serve } from "../sites.ts"
import { summarize, workspace } from "../workspace.ts"

export const isLinux = process.platform === "linux"
export const AXE = { axe: { rules: ["button-name"] } }
export const PAGES = ["/ash", "/birch", "/cedar", "/elm"]
export const RUN = ["run", "--out", "out"]
/** Nothing that a site sends may take Curbcut past this heap. */
export const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=256" }

/** A small site with one defect. `onLoad` is awaited before each of `PAGES` is answered. */
export const wood = (onLoad = async () => {}) =>
  serve(async (request) => {
    if (!PAGES.includes(request.path)) return request.path === "/" ? page(linksTo(...PAGES)) : undefined
    await onLoad(request)
    return page(NAMELESS)
  })

/** A workspace with a recipe. Its runs, and their browsers, can be told from all other processes by their `TMPDIR`. */
export function project(site, steps = ["crawl", AXE], limits = {}) {
  const recipe = {
    version: 1,
    name: "test",
    site: site.origin,
    limits: { concurrency: 2, retries: 0, ...limits },
    steps,
  }
  const scratch = `tmp-${randomUUID().slice(0, 8)}`
  const folder = workspace({ "curbcut.yaml": JSON.stringify(recipe), [`${scratch}/.keep`]: "" })
  const start = (args = RUN, env = {}) => folder.start(args, { TMPDIR: folder.at(scratch), ...env })
  const processes = () => fs.readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && describe(pid).includes(scratch))
  return {
    ...folder,
    start,
    curbcut: (args, env) => start(args, env).done,
    results: (out = "out") => summarize(JSON.parse(folder.read(`${out}/results.json`))),
    list: (name) => fs.readdirSync(folder.at(name)).sort(),
    processes,
    expectNoProcess: async () => isLinux && vi.waitFor(() => expect(processes()).toEqual([]), { timeout: 30_000 }),
  }
}

/** Chromium overwrites its environment with its command line, which names its profile. */
function describe(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8") + fs.readFileSync(`/proc/${pid}/environ`, "utf8")
  } catch {
    return ""
  }
}

/** What two runs of one site must agree on. Which occurrence gives a defect's evidence depends on which came first. */
export const verdictOf = ({ results: { status, views, defects, gaps, gate, coverage } }) => ({
  status,
  gaps,
  gate,
  coverage,
  views: views.map(({ id, url, status, reason }) => ({ id, url, status, reason })),
  defects: defects.map(({ evidence, ...defect }) => ({ ...defect, hasEvidence: evidence !== undefined })),
})

/** A reply that sends `head`, and then `chunk` for ever: as fast as it is taken, or once in each `pause`. */
export const endless =
  (type, head, chunk, pause = 0) =>
  ({ response }) => {
    const next = () => (pause > 0 ? setTimeout(more, pause) : setImmediate(more))
    const more = () => response.destroyed || response.write(chunk, next)
    response.writeHead(200, { "content-type": type }).write(head, next)
    return null
  }

export const reset =
  (type, head) =>
  ({ response }) => {
    response.writeHead(200, { "content-type": type }).write(head, () => response.socket.resetAndDestroy())
    return null
  }
