import fs from "node:fs"
import path from "node:path"
import { createInterface } from "node:readline"
import * as Effect from "effect/Effect"
import type { Plugin } from "../../schemas/step.ts"
import { oneLine } from "../../schemas/terminal-text.ts"
import { isWeb } from "../../schemas/web.ts"
import { print, tell } from "../cli/terminal.ts"
import { CurbcutError, refuse } from "../errors.ts"
import { shortPath } from "../paths.ts"
import { withScheme } from "../site/typed.ts"
import { changeList, listFile, readList, type AllowList } from "./list.ts"
import { isLoopback, unallowed } from "./origins.ts"
import { realPathOf } from "./paths.ts"
import { surveyRecipe, type Survey } from "./survey.ts"

// What `curbcut allow` does.

type Subject = { readonly origin: string } | { readonly file: string }

const RECIPE_FILE = /\.(ya?ml|json)$/i

function subjectOf(typed: string): Effect.Effect<Subject, CurbcutError> {
  const text = typed.trim()
  const hasScheme = text.includes("://")
  const file = path.resolve(text)
  const isFile = RECIPE_FILE.test(text) || (fs.existsSync(file) && fs.statSync(file).isFile())
  if (!hasScheme && isFile) return Effect.succeed({ file: realPathOf(file) ?? file })
  const url = URL.parse(hasScheme ? text : (withScheme(text) ?? ""))
  if (!url || !isWeb(url)) return refuse("Give an origin, such as https://staging.example.com, or a recipe's file.")
  if (url.host.includes("*")) return refuse("An origin has no wildcard. Allow each one by itself.")
  if (url.href === `${url.origin}/`) return Effect.succeed({ origin: url.origin })
  return refuse(`An origin has no path or user. To allow all of it: curbcut allow ${url.origin}`)
}

/** The end of the input is a no. */
const answerTo = (question: string): Effect.Effect<string> =>
  Effect.callback<string>((resume) => {
    const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false })
    lines.once("close", () => resume(Effect.succeed("")))
    lines.question(question, (answer) => resume(Effect.succeed(answer)))
    return Effect.sync(() => lines.close())
  })

const confirm = Effect.fnUntraced(function* (explanation: ReadonlyArray<string>) {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    return yield* refuse("Nothing was allowed: this needs a person's answer. Run the command yourself, on a terminal.")
  }
  yield* tell(explanation.map(oneLine).join("\n"))
  const answer = yield* answerTo('\nType "yes" to allow it: ')
  if (!/^y(es)?$/i.test(answer.trim())) return yield* refuse("Nothing was allowed.")
})

const allowOrigin = Effect.fnUntraced(function* (origin: string) {
  if (isLoopback(new URL(origin).hostname)) return yield* print(`${origin} is on loopback, which needs no allowing.`)
  if ((yield* readList).origins.includes(origin)) return yield* print(`${origin} is allowed already.`)
  yield* confirm([
    `An assistant that uses "curbcut mcp", in any folder, could then load, read and act on the pages of ${origin},`,
    "and a page that it scans could send data there.",
  ])
  yield* changeList((list) => ({ ...list, origins: [...new Set([...list.origins, origin])].sort() }))
  yield* print(`Allowed ${origin}.`)
})

function describe(file: string, { deeds, variables, files }: Survey): Array<string> {
  const doings = deeds.filter(({ detail }) => detail !== "").map(({ what, detail }) => `  It ${what}: ${detail}`)
  return [
    `An assistant that uses "curbcut mcp" could then run ${file} as you.`,
    ...doings,
    ...(variables.size > 0 ? [`  It takes these from your environment: ${[...variables.keys()].join(", ")}`] : []),
    "",
    "Read these first. A change to any of them ends the allowance:",
    ...files.map((each) => `  ${shortPath(each)}`),
    "",
    "What a command goes on to run, such as the scripts of package.json, and the site's own pages, can still change.",
  ]
}

const allowFile = Effect.fnUntraced(function* (file: string, builtIns: Plugin) {
  const survey = yield* surveyRecipe(file, builtIns)
  if (survey.deeds.length + survey.variables.size === 0) {
    yield* print(`${shortPath(file)} needs no allowing: it has no command, plugin, variable, webhook or model.`)
  } else {
    yield* confirm(describe(file, survey))
    const entry = { file, digest: survey.digest }
    yield* changeList((list) => ({ ...list, recipes: [...list.recipes.filter((each) => each.file !== file), entry] }))
    yield* print(`Allowed ${shortPath(file)}, as it is now.`)
  }
  for (const origin of unallowed(survey.addresses, (yield* readList).origins))
    yield* print(`It goes to ${origin}, which is allowed by itself: curbcut allow ${origin}`)
})

export const allowSubject = Effect.fnUntraced(function* (typed: string, builtIns: Effect.Effect<Plugin>) {
  const subject = yield* subjectOf(typed)
  yield* "origin" in subject ? allowOrigin(subject.origin) : allowFile(subject.file, yield* builtIns)
})

/** It only narrows, so nobody is asked. */
export const revokeSubject = Effect.fnUntraced(function* (typed: string) {
  const subject = yield* subjectOf(typed)
  const name = "origin" in subject ? subject.origin : subject.file
  const { origins, recipes } = yield* readList
  if (!origins.includes(name) && !recipes.some(({ file }) => file === name))
    return yield* refuse(`${name} is not on the list. "curbcut allow" shows what is.`)
  yield* changeList((list) => ({
    ...list,
    origins: list.origins.filter((origin) => origin !== name),
    recipes: list.recipes.filter(({ file }) => file !== name),
  }))
  yield* print(`Revoked ${name}.`)
})

export interface Listing extends Pick<AllowList, "origins"> {
  readonly file: string
  readonly recipes: ReadonlyArray<{ readonly file: string; readonly hasChanged: boolean }>
}

export const listAllowed = Effect.fnUntraced(function* (builtIns: Effect.Effect<Plugin>) {
  const list = yield* readList
  const recipes = yield* Effect.forEach(list.recipes, ({ file, digest }) =>
    Effect.flatMap(builtIns, (all) => surveyRecipe(file, all)).pipe(
      Effect.match({ onSuccess: (survey) => survey.digest !== digest, onFailure: () => true }),
      Effect.map((hasChanged) => ({ file, hasChanged })),
    ),
  )
  return { file: listFile(), origins: list.origins, recipes } satisfies Listing
})
