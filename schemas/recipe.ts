import type { OptionsOf } from "./options.ts"
import { STANDARDS } from "./vocabulary.ts"

// The one definition of a recipe's top level. Each step defines its own options.

export const RECIPE_VERSION = 1

export const ACTION_REF = "curbcut:action"
export const REPORTER_REF = "curbcut:reporter"

// `patternErrorMessage` takes the place of the pattern in messages.
const duration = {
  type: "string",
  pattern: "^\\d+(\\.\\d+)?(ms|s|m|h)$",
  patternErrorMessage: "must be a duration with its unit, such as 500ms, 30s or 2m",
} as const

const paths = { type: "array", items: { type: "string", minLength: 1 } } as const

export const recipeSchema = {
  type: "object",
  properties: {
    version: { const: RECIPE_VERSION, description: "The version of the recipe format." },
    name: { type: "string", minLength: 1, description: "Names the run in reports. The default is the file's name." },
    site: {
      type: "string",
      minLength: 1,
      description: "An http or https address, or a folder or an HTML file, relative to the recipe.",
    },
    standard: {
      type: "string",
      enum: STANDARDS,
      default: "wcag22aa",
      description: "The WCAG version and level, with best practices. `all` adds AAA and experimental rules.",
    },
    allow: { ...paths, default: [], description: "Further origins that the run may go to." },
    network: {
      type: "object",
      description: "Certificates, for pages and sitemaps alike. Paths are relative to the recipe.",
      properties: {
        ca: { ...paths.items, description: "A PEM or DER file with the certificates of private authorities to trust." },
        clientCertificate: {
          type: "object",
          description: "Shown to the site's origin alone.",
          properties: {
            cert: { ...paths.items, description: "The certificate, as a PEM file." },
            key: { ...paths.items, description: "Its private key, as a PEM file, unless `cert` holds that too." },
            pfx: { ...paths.items, description: "Both in one PKCS #12 file, in place of `cert` and `key`." },
            passphrase: { type: "string", description: "For `key` or `pfx`. Take it from the environment." },
          },
          additionalProperties: false,
        },
        selfSigned: {
          type: "boolean",
          description: "Accept any certificate from the site's origin, and from no other.",
        },
      },
      additionalProperties: false,
    },
    public: {
      ...paths,
      default: [],
      description: "The variables whose values are no secret. All others are kept out of results, reports and logs.",
    },
    limits: {
      type: "object",
      default: {},
      description: "How hard, and for how long, the run tries.",
      properties: {
        concurrency: {
          type: "integer",
          minimum: 1,
          maximum: 64,
          description: "Pages open at once. The default is the number of processors, from 2 to 8.",
        },
        viewTimeout: { ...duration, default: "30s", description: "The longest that one view may take." },
        settleTimeout: { ...duration, default: "10s", description: "The longest wait for a page to settle." },
        stepTimeout: { ...duration, default: "2m", description: "The longest for a step that is not about one view." },
        retries: {
          type: "integer",
          minimum: 0,
          maximum: 10,
          default: 2,
          description: "Further tries after a passing fault.",
        },
      },
      additionalProperties: false,
    },
    evidence: {
      type: "object",
      default: {},
      description: "What is kept for each defect.",
      properties: {
        screenshots: { type: "boolean", default: true, description: "One cropped screenshot." },
        images: { type: "boolean", default: false, description: "The image at fault, where there is one." },
      },
      additionalProperties: false,
    },
    plugins: { ...paths, description: "Files, such as ./brand.mjs, and npm packages." },
    extends: {
      anyOf: [paths.items, paths],
      description: "The recipe, or recipes, that this one builds on.",
    },
    steps: { type: "array", description: "What the run does, in the order of the steps' kinds." },
  },
  additionalProperties: false,
} as const

export type Settings = OptionsOf<typeof recipeSchema>
