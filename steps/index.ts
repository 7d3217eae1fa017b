import type { Step } from "../schemas/step.ts"
import axe from "./axe/index.ts"
import crawl from "./crawl/index.ts"
import gate from "./gate/index.ts"
import pages from "./pages/index.ts"
import report from "./report/index.ts"
import sitemap from "./sitemap/index.ts"

export const steps: ReadonlyArray<Step> = [crawl, sitemap, pages, axe, gate, report]
