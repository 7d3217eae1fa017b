import type { Step } from "../schemas/step.ts"
import auth from "./auth/index.ts"
import axe from "./axe/index.ts"
import baseline from "./baseline/index.ts"
import content from "./content/index.ts"
import crawl from "./crawl/index.ts"
import device from "./device/index.ts"
import explain from "./explain/index.ts"
import explore from "./explore/index.ts"
import flow from "./flow/index.ts"
import gate from "./gate/index.ts"
import keyboard from "./keyboard/index.ts"
import liveReader from "./live-reader/index.ts"
import notify from "./notify/index.ts"
import pages from "./pages/index.ts"
import persona from "./persona/index.ts"
import report from "./report/index.ts"
import screenReader from "./screen-reader/index.ts"
import sitemap from "./sitemap/index.ts"
import state from "./state/index.ts"
import visual from "./visual/index.ts"
import waive from "./waive/index.ts"

export const steps: ReadonlyArray<Step> = [
  auth,
  crawl,
  sitemap,
  pages,
  device,
  state,
  explore,
  axe,
  keyboard,
  visual,
  content,
  screenReader,
  liveReader,
  flow,
  persona,
  waive,
  baseline,
  explain,
  gate,
  report,
  notify,
]
