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
  {
    name: "markdown",
    description: "Everything, by rule, with each element and state.",
    file: "report.md",
    render: async (results) => (await import("./markdown/full.ts")).renderMarkdown(results),
  },
  {
    name: "summary",
    description: "The verdict, coverage and what is new, sized for a pull request's comment or a job's summary.",
    file: "summary.md",
    render: async (results) => (await import("./markdown/summary.ts")).renderMarkdownSummary(results),
  },
  {
    name: "sarif",
    description: "SARIF 2.1.0, for GitHub code scanning.",
    file: "report.sarif",
    render: async (results, context) => (await import("./alerts/sarif.ts")).renderSarif(results, context),
  },
  {
    name: "gitlab",
    description: "GitLab Code Quality.",
    file: "gl-code-quality-report.json",
    render: async (results, context) => (await import("./alerts/gitlab.ts")).renderGitlab(results, context),
  },
  {
    name: "junit",
    description: "JUnit XML: a failure for each defect that fails the gate, and an error for what was not audited.",
    file: "junit.xml",
    render: async (results) => (await import("./junit.ts")).renderJunit(results),
  },
  {
    name: "csv",
    description: "A row for each occurrence, for a spreadsheet.",
    file: "report.csv",
    render: async (results) => (await import("./csv.ts")).renderCsv(results),
  },
  {
    name: "playwright",
    description: "A regression test for each violation, for Playwright Test.",
    file: "playwright.spec.mjs",
    render: async (results) => (await import("./regression/render.ts")).renderTests(results, "playwright"),
  },
  {
    name: "vitest",
    description: "A regression test for each violation, for Vitest.",
    file: "vitest.test.mjs",
    render: async (results) => (await import("./regression/render.ts")).renderTests(results, "vitest"),
  },
]
