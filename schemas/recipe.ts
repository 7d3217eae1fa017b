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

const calls = { type: "integer", minimum: 1, description: "Questions sent. The retries of one count once." } as const
const tokens = { type: "integer", minimum: 1, description: "Of prompts and answers together." } as const

const models = {
  type: "object",
  default: {},
  description: "Caps and patience for the steps that ask a model. Without such a step, none is asked.",
  properties: {
    perJourney: {
      type: "object",
      default: {},
      description: "The most that one journey may spend.",
      properties: { calls: { ...calls, default: 200 }, tokens: { ...tokens, default: 1_000_000 } },
      additionalProperties: false,
    },
    perRun: {
      type: "object",
      default: {},
      description: "The most that the run may spend, with its resumes and workers.",
      properties: { calls: { ...calls, default: 1000 }, tokens: { ...tokens, default: 5_000_000 } },
      additionalProperties: false,
    },
    perDay: {
      type: "object",
      default: {},
      description: "The most that all the runs of a store may spend in a day (UTC).",
      properties: { calls, tokens },
      additionalProperties: false,
    },
    timeout: { ...duration, default: "2m", description: "The longest wait for one answer." },
    retries: {
      type: "integer",
      minimum: 0,
      maximum: 10,
      default: 3,
      description: "Further tries after a passing fault.",
    },
    contextSize: {
      type: "integer",
      minimum: 512,
      default: 16_384,
      description: "The tokens of context with which Ollama loads a model.",
    },
  },
  additionalProperties: false,
} as const

export const DEFAULT_PATIENCE = "2m"
export const DEFAULT_KEEP = 30

const command = { ...paths.items, description: "A shell command that starts it, and stays in the foreground." } as const

const serve = {
  description: "Starts the application before the run, waits until the site answers, and stops it afterwards.",
  anyOf: [
    command,
    {
      type: "object",
      properties: {
        command,
        folder: { ...paths.items, description: "Where the command runs. The default is the recipe's folder." },
        env: {
          type: "object",
          additionalProperties: { anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }] },
          description: "Variables to add to its environment.",
        },
        ready: {
          type: "string",
          pattern: "^/",
          patternErrorMessage: "must be a path on the site, such as /health",
          description: "The path that answers once it is ready. The default is the site's own address.",
        },
        timeout: { ...duration, description: `The longest wait for that. The default is ${DEFAULT_PATIENCE}.` },
        reuse: { type: "boolean", description: "If something already listens on the site's port, audit that." },
      },
      required: ["command"],
      additionalProperties: false,
    },
  ],
} as const

const cron = { ...paths.items, description: "Minute, hour, day, month and weekday, such as `30 2 * * 1-5`." } as const

const schedule = {
  description: "When `curbcut schedule` runs the recipe.",
  anyOf: [
    cron,
    {
      type: "object",
      properties: {
        cron,
        timeZone: { ...paths.items, description: "An IANA name, such as Europe/London. The default is UTC." },
        keep: {
          type: "integer",
          minimum: 1,
          description: `How many scheduled runs stay in the history. The default is ${DEFAULT_KEEP}.`,
        },
      },
      required: ["cron"],
      additionalProperties: false,
    },
  ],
} as const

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
    serve,
    schedule,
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
          description: "Pages open at once. The default is the processors and one, as memory allows, up to 8.",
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
    models,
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
