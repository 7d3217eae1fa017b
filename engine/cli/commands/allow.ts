import * as Effect from "effect/Effect"
import type { Listing } from "../../allow/ask.ts"
import { CurbcutError } from "../../errors.ts"
import { defineCommand } from "../command.ts"
import { argument, json, toggle } from "../flags.ts"
import { print, printJson } from "../terminal.ts"
import { Wiring } from "../wiring.ts"

function listingText({ file, origins, recipes }: Listing): string {
  const lines = [
    ...origins,
    ...recipes.map((each) => each.file + (each.hasChanged ? " (has changed since, so it is not allowed now)" : "")),
  ]
  if (lines.length === 0) return "Assistants are allowed nothing but loopback and the files of their working folder."
  return [`Besides loopback, ${file} allows assistants:`, ...lines.map((line) => `  ${line}`)].join("\n")
}

export const allow = defineCommand({
  name: "allow",
  description: "Let assistants reach an origin or run a recipe, or list or revoke that",
  inputs: {
    subject: argument("origin|recipe", "An origin, or a recipe's file. Without one, what is allowed is listed", ""),
    revoke: toggle("revoke", "Take it off the list"),
    json,
  },
  examples: {
    "curbcut allow https://staging.example.com": "Let assistants audit that origin",
    "curbcut allow curbcut.yaml": "Let them run this recipe, with its command, plugins and variables, until it changes",
    "curbcut allow": "List what is allowed",
    "curbcut allow --revoke https://staging.example.com": "Take it back",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const { subject, revoke } = inputs
    if (subject === "" && revoke)
      return yield* new CurbcutError({ message: '--revoke needs an origin or a recipe. "curbcut allow" lists them.' })
    if (subject !== "" && inputs.json)
      return yield* new CurbcutError({ message: "--json is for the list. Give it with no origin or recipe." })
    const { allowSubject, listAllowed, revokeSubject } = yield* Effect.promise(() => import("../../allow/ask.ts"))
    const { builtIns } = yield* Wiring
    if (subject !== "") return yield* revoke ? revokeSubject(subject) : allowSubject(subject, builtIns)
    const listing = yield* listAllowed(builtIns)
    yield* inputs.json ? printJson(listing) : print(listingText(listing))
  }),
})
