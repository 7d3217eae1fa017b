import { enableControls } from "../../../reporters/html/client/controls.ts"
import { watchProgress } from "./progress.ts"

/** Every page works without this script, which only spares a reload. */
export function start(): void {
  enableControls()
  const panel = document.querySelector<HTMLElement>("[data-audit]")
  if (panel) void watchProgress(panel)
}
