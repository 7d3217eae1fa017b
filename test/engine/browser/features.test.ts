import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { expect, test } from "vitest"
import { DISABLED_FEATURES } from "../../../engine/browser/features.ts"
import { findBrowser } from "../../../engine/browser/find.ts"

const featuresIn = (argument) => argument.split("=")[1].split(",")

test("every feature that Playwright turns off stays off", async () => {
  const { path } = await Effect.runPromise(findBrowser())
  const server = await chromium.launchServer({ executablePath: path })
  const own = server.process().spawnargs.find((argument) => argument.startsWith("--disable-features="))
  await server.close()
  expect(featuresIn(DISABLED_FEATURES)).toEqual(expect.arrayContaining(featuresIn(own)))
})
