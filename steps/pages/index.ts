import { audienceProperties } from "../../schemas/action-list.ts"
import type { OptionsOf } from "../../schemas/options.ts"
import type { SourceStep } from "../../schemas/step.ts"

const options = {
  type: "object",
  properties: {
    urls: {
      type: "array",
      items: { type: "string", minLength: 1 },
      minItems: 1,
      description: "The pages' addresses. A relative one is read as a link on the site's start page would be.",
    },
    users: audienceProperties.users,
  },
  required: ["urls"],
  additionalProperties: false,
} as const

const pages: SourceStep<OptionsOf<typeof options>> = {
  name: "pages",
  kind: "source",
  version: 1,
  description: "Audits the pages that it names. No cap applies to them, and one that answers with an error fails.",
  example: "- pages: [/checkout, /help]",
  options,
  shorthand: "urls",
  describe: ({ urls, users }) => `Audit ${urls.join(", ")}${users ? ` as ${users.join(", ")}` : ""}.`,
  run: ({ urls, users }) => ({ pages: urls.map((url) => ({ url })), users }),
}

export default pages
