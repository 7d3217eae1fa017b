import type { OptionsOf } from "../../schemas/options.ts"
import type { OutputStep, StepContext } from "../../schemas/step.ts"
import type { MessageContext } from "../../schemas/step/output.ts"

const options = {
  type: "object",
  properties: {
    url: {
      type: "string",
      description:
        "The webhook's address, which is kept secret. If it is empty, as `${NAME:-}` may be, nothing is sent.",
    },
    format: {
      type: "string",
      enum: ["json", "slack"],
      description: "The default is `slack` for one of Slack's incoming webhooks, and otherwise `json`.",
    },
    secret: { type: "string", minLength: 1, description: "Signs each message with HMAC-SHA256." },
    link: { type: "string", maxLength: 500, description: "An address at which people can read the report." },
  },
  required: ["url"],
  additionalProperties: false,
} as const

type Options = OptionsOf<typeof options>

const isBlank = (text = ""): boolean => text.trim() === ""

/** The error does not quote the address, which is a secret. */
function addressIn(option: string, text: string): URL {
  const url = /^https?:\/\/\S+$/i.test(text.trim()) ? URL.parse(text) : null
  if (url === null) throw new Error(`notify.${option} must be one address that starts with https:// or http://.`)
  return url
}

const linkOf = ({ link = "" }: Options): string | undefined =>
  isBlank(link) ? undefined : addressIn("link", link).href

function formatOf({ url, format }: Options): "json" | "slack" {
  const { hostname, pathname } = addressIn("url", url)
  return format ?? (/^hooks\.slack(-gov)?\.com$/.test(hostname) && pathname.startsWith("/services/") ? "slack" : "json")
}

async function send(given: Options, context: MessageContext & StepContext): Promise<void> {
  if (isBlank(given.url)) return
  const { sendChanges } = await import("./send.ts")
  const url = addressIn("url", given.url)
  await sendChanges({ url, format: formatOf(given), secret: given.secret?.trim(), link: linkOf(given) }, context)
}

const notify: OutputStep<Options> = {
  name: "notify",
  kind: "output",
  version: 1,
  description: "Posts to a webhook when a violation is new or fixed, or when the audit has become incomplete.",
  example: '- notify: { url: "${SLACK_WEBHOOK}", format: slack }',
  options,
  shorthand: "url",
  power: "webhook",
  secrets: ["url", "secret"],
  describe(given) {
    if (isBlank(given.url)) return "Send nothing, since the webhook's address is empty."
    return `Post what has changed to a webhook, in the ${formatOf(given)} format${given.secret ? ", signed" : ""}.`
  },
  verify(given) {
    if (!isBlank(given.url)) addressIn("url", given.url)
    linkOf(given)
  },
  run: send,
  unfinished: send,
}

export default notify
