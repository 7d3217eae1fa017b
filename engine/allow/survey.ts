import { createHash } from "node:crypto"
import * as Effect from "effect/Effect"
import { recipeSchema } from "../../schemas/recipe.ts"
import type { Plugin } from "../../schemas/step.ts"
import { readFiles, readText, type ReadText, type RecipeFile } from "../recipe/files.ts"
import { overPersona } from "../recipe/personas.ts"
import { loadCatalogue, locate } from "../recipe/plugins.ts"
import { Problems, type RecipeError } from "../recipe/problems.ts"
import { pluginEntries } from "../recipe/settings.ts"
import { listSteps, type ListedStep } from "../recipe/steps.ts"
import { dataOf, isText, itemsOf, mapTexts, show, type Value } from "../recipe/value.ts"
import { variablesFrom, variablesIn, type Expand } from "../recipe/variables.ts"
import { modulesOf } from "./modules.ts"

// What a recipe would do, learnt with no plugin loaded and nothing taken from the environment.

/** Any other key needs a person's leave, so one that the format gains later does too. */
const HARMLESS_KEYS = new Set(
  "version name site schedule standard allow public limits models evidence extends steps".split(" "),
)
const DEEDS: Readonly<Record<string, string>> = { serve: "runs a command", plugins: "loads plugins" }
const POWERS = { model: "sends pages to a model", webhook: "posts to a webhook", program: "starts other programs" }

export interface Deed {
  /** Completes "The recipe…". */
  readonly what: string
  /** As the recipe writes it, for the person who is asked. */
  readonly detail: string
}

export interface Survey {
  /** What it may not do until a person has allowed it. */
  readonly deeds: ReadonlyArray<Deed>
  /** Each that it names, and whether it has a default wherever it stands. */
  readonly variables: ReadonlyMap<string, boolean>
  /** The web addresses of `site` and `allow`, as far as they can be told without variables. */
  readonly addresses: ReadonlyArray<string>
  /** The recipe, its bases and its personas, by their paths. */
  readonly texts: ReadonlyMap<string, string>
  /** Those, and its plugins with what they import. */
  readonly files: ReadonlyArray<string>
  /** The digests of what its plugins import, by their paths. A plugin's own file is loaded anew when it changes. */
  readonly imported: ReadonlyMap<string, string>
  /** Changes with the path or the content of any of `files`. */
  readonly digest: string
}

/** An unknown key is a mistake, which loading explains. */
const needsLeave = (key: string): boolean => Object.hasOwn(recipeSchema.properties, key) && !HARMLESS_KEYS.has(key)

const detailOf = (value: Value): string => JSON.stringify(dataOf(value))

const settingDeeds = ({ root }: RecipeFile): Array<Deed> =>
  [...root.content]
    .filter(([key, value]) => needsLeave(key) && !["null", "[]", "{}"].includes(detailOf(value)))
    .map(([key, value]) => ({
      what: Object.hasOwn(DEEDS, key) ? `${DEEDS[key]} (${key})` : `sets ${show({ content: key })}`,
      detail: detailOf(value),
    }))

const stepDeeds = ({ callee, options }: ListedStep): Array<Deed> =>
  callee.power ? [{ what: `${POWERS[callee.power]} (${callee.name})`, detail: detailOf(options) }] : []

function addressesOf(files: ReadonlyArray<RecipeFile>, expand: Expand): Array<string> {
  const site = files.findLast(({ root }) => root.content.get("site")?.content)?.root.content.get("site")
  const written = [...(site ? [site] : []), ...files.flatMap(({ root }) => itemsOf(root.content.get("allow")))]
  const texts = written.map((value) => expand(value, "site")).filter(isText)
  return texts.map(({ content }) => content.trim()).filter((text) => /^https?:\/\//i.test(text))
}

const sha256 = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex")

/** Fails only where it cannot tell which files the recipe is made of. Other mistakes show when it is loaded. */
export const surveyRecipe = Effect.fnUntraced(function* (
  file: string,
  builtIns: Plugin,
  readAny: ReadText = readText,
): Effect.fn.Return<Survey, RecipeError> {
  const problems = new Problems()
  const texts = new Map<string, string>()
  const read: ReadText = (each) => {
    const outcome = readAny(each)
    if ("text" in outcome) texts.set(each, outcome.text)
    return outcome
  }
  const variables = new Map<string, boolean>()
  const noteVariables = (value: Value): Value =>
    mapTexts(value, (text) => {
      for (const { name, hasDefault } of variablesIn(text.content))
        variables.set(name, hasDefault && (variables.get(name) ?? true))
      return text
    })
  const withDefaults = variablesFrom({}, () => {}).expand
  const expand: Expand = (value, usedIn) => withDefaults(noteVariables(value), usedIn)
  const asPath: Expand = (value, usedIn) =>
    mapTexts(value, (text) => {
      if (variablesIn(text.content).length === 0) return withDefaults(text, usedIn)
      problems.report(`A variable in ${usedIn} hides which file is meant. Write the path out.`, text.place)
      return { ...text, broken: true }
    })

  const files = readFiles({ file }, asPath, problems.report, read)
  if (files === undefined) return yield* problems.toError()
  for (const { root } of files) noteVariables(root)

  const contents = new Map<string, Buffer>()
  const imported = new Map<string, string>()
  for (const { specifier, folder } of pluginEntries(files, asPath)) {
    if (!isText(specifier)) continue
    const modules = yield* locate(specifier.content, folder).pipe(
      Effect.flatMap((entry) => Effect.try({ try: () => modulesOf(entry), catch: () => "It cannot be read." })),
      Effect.catch((fault) => {
        problems.report(`Plugin ${show(specifier)}: ${fault}`, specifier.place)
        return Effect.succeed([])
      }),
    )
    for (const [each, bytes] of modules) contents.set(each, bytes)
    for (const [each, bytes] of [...modules].slice(1)) imported.set(each, sha256(bytes))
  }

  const catalogue = yield* loadCatalogue(builtIns, [], () => {})
  const steps = listSteps(files, { ...catalogue, incomplete: true, report: () => {} }, expand)
  for (const step of steps)
    overPersona({ ...step, options: expand(step.options, "steps") }, expand, problems.report, read)
  if (problems.any) return yield* problems.toError()

  const all = [...texts, ...contents]
  const expanded = [...variables].filter(([, hasDefault]) => !hasDefault).map(([name]) => name)
  return {
    deeds: [
      ...files.flatMap(settingDeeds),
      ...steps.flatMap(stepDeeds),
      ...(expanded.length > 0 ? [{ what: `needs variables (${expanded.join(", ")})`, detail: "" }] : []),
    ],
    variables,
    addresses: addressesOf(files, withDefaults),
    texts,
    imported,
    files: all.map(([each]) => each),
    digest: sha256(JSON.stringify(all.map(([each, content]) => [each, sha256(content)]))),
  }
})
