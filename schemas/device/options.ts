import type { OptionsOf } from "../options.ts"

const pixels = { type: "integer", minimum: 1, maximum: 10_000 } as const
const rate = { type: "number", exclusiveMinimum: 0 } as const
const name = { type: "string", minLength: 1 } as const

const map = {
  type: "object",
  properties: {
    name: { ...name, description: "Names the device in reports. The default is the preset's name." },
    preset: {
      ...name,
      description: "What the rest is laid over. The default is `name` if that is a preset, and else `desktop`.",
    },
    viewport: {
      type: "object",
      description: "In CSS pixels.",
      properties: { width: pixels, height: pixels },
      required: ["width", "height"],
      additionalProperties: false,
    },
    userAgent: {
      type: "string",
      pattern: "^[ -~]+$",
      patternErrorMessage: "must be one line of ASCII text",
      description: "The `User-Agent` header and `navigator.userAgent`.",
    },
    deviceScaleFactor: { type: "number", minimum: 0.25, maximum: 10, description: "Device pixels to a CSS pixel." },
    isMobile: { type: "boolean", description: "Whether the page's viewport `meta` element is honoured." },
    hasTouch: { type: "boolean", description: "Whether it has a touch screen." },
    colorScheme: { type: "string", enum: ["light", "dark"], description: "`prefers-color-scheme`." },
    reducedMotion: { type: "string", enum: ["reduce", "no-preference"], description: "`prefers-reduced-motion`." },
    forcedColors: { type: "string", enum: ["active", "none"], description: "`forced-colors`." },
    locale: { ...name, description: "A language tag, such as `de-DE`, for `Accept-Language` and for scripts." },
    network: {
      description: "A slow network. The limits for a view are four times as long on it.",
      anyOf: [
        { type: "string", enum: ["slow-3g", "fast-3g", "slow-4g", "fast-4g"] },
        {
          type: "object",
          properties: {
            latency: { type: "number", minimum: 0, description: "Milliseconds for each request, at least." },
            download: { ...rate, description: "Kilobits a second." },
            upload: { ...rate, description: "Kilobits a second." },
          },
          required: ["latency", "download", "upload"],
          additionalProperties: false,
        },
      ],
    },
  },
  minProperties: 1,
  additionalProperties: false,
} as const

export const options = { anyOf: [name, map, { type: "array", items: { anyOf: [name, map] }, minItems: 1 }] } as const

/** For a journey that brings its own. */
export const deviceSchema = {
  description: "A device of the recipe, a preset, or a map as the `device` step takes it.",
  anyOf: [name, map],
} as const
export const networkSchema = map.properties.network

export type DeviceMap = OptionsOf<typeof map>
export type Options = string | DeviceMap | ReadonlyArray<string | DeviceMap>
