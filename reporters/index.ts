import type { Reporter } from "../schemas/step.ts"

// Every command loads this list, so a reporter's code is loaded only when it renders.
export const reporters: ReadonlyArray<Reporter> = [
  {
    name: "html",
    description: "One file for people to read, which works offline: verdict, coverage, and each defect's evidence.",
    file: "report.html",
    async render(results, context) {
      const { renderHtml } = await import("./html/render.ts")
      return renderHtml(results, context)
    },
  },
]
