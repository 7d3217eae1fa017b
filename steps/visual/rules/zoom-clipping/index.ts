import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const zoomClipping: RuleMetadata = {
  rule: "zoom-clipping",
  title: "Text must not be cut off when the page is zoomed to 200%",
  impact: "serious",
  wcag: ["1.4.4"],
  act: ["59br37"],
  fix: "Let the box grow with its text (`min-height` for `height`, and no `nowrap`), or let it scroll with `overflow: auto`.",
}
