import type { Device } from "./results.ts"

/** The device of a recipe that names none. */
export const DESKTOP: Device = {
  name: "desktop",
  viewport: { width: 1280, height: 800 },
  deviceScaleFactor: 1,
  isMobile: false,
  hasTouch: false,
  colorScheme: "light",
  reducedMotion: "no-preference",
  forcedColors: "none",
  locale: "en-US",
}
