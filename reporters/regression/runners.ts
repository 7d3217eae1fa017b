/** What differs between the test runners. Each text is code. */
export interface Runner {
  readonly name: string
  readonly packages: string
  readonly imports: string
  /** After the constants. */
  readonly setUp: string
  readonly describe: string
  /** Opens a hook that has `browser`. */
  readonly beforeAll: string
  readonly todo: (title: string) => string
}

export const RUNNERS = {
  playwright: {
    name: "Playwright Test",
    packages: "@playwright/test @axe-core/playwright",
    imports: 'import { expect, test } from "@playwright/test"',
    setUp: [
      "if (process.env.CURBCUT_BROWSER) test.use({ launchOptions: { executablePath: process.env.CURBCUT_BROWSER } })",
      // Hooks take their time limit from the configuration alone, unless they set it.
      'test.describe.configure({ mode: "default", timeout: TIMEOUT })',
    ].join("\n"),
    describe: "test.describe",
    beforeAll: "test.beforeAll(async ({ browser }) => {\n    test.setTimeout(TIMEOUT)",
    todo: (title) => `test.fixme(${title}, () => {})`,
  },
  vitest: {
    name: "Vitest",
    packages: "vitest playwright @axe-core/playwright",
    imports: 'import { chromium } from "playwright"\nimport { beforeAll, describe, expect, test, vi } from "vitest"',
    setUp: [
      "vi.setConfig({ testTimeout: TIMEOUT, hookTimeout: TIMEOUT })",
      "",
      "let browser",
      "beforeAll(async () => {",
      "  browser = await chromium.launch({ executablePath: process.env.CURBCUT_BROWSER || undefined })",
      "  return () => browser.close()",
      "})",
    ].join("\n"),
    describe: "describe",
    beforeAll: "beforeAll(async () => {",
    todo: (title) => `test.todo(${title})`,
  },
} as const satisfies Record<string, Runner>
