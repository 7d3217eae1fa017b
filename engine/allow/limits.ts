import fs from "node:fs"
import path from "node:path"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { Plugin } from "../../schemas/step.ts"
import { shellWord } from "../cli/terminal.ts"
import type { CurbcutError } from "../errors.ts"
import { isInside, shortPath } from "../paths.ts"
import { readText, type ReadText } from "../recipe/files.ts"
import { loadRecipe } from "../recipe/load.ts"
import type { RecipeError } from "../recipe/problems.ts"
import type { PlannedStep, Recipe, RecipeSource } from "../recipe/recipe.ts"
import { needsOf } from "../run/needs.ts"
import { STATE_FOLDER } from "../store/location.ts"
import { listFile, NOTHING_ALLOWED, readList, type AllowList } from "./list.ts"
import { staleAmong } from "./loaded.ts"
import { fenceOf, unallowed } from "./origins.ts"
import { linksIn, realPathOf } from "./paths.ts"
import { surveyRecipe, type Survey } from "./survey.ts"

/** An assistant has asked for what is out of its limits. */
export class Refused extends Data.TaggedError("Refused")<{
  readonly message: string
  /** What a person can run to allow it, if anything. */
  readonly commands: ReadonlyArray<string>
}> {}

export interface Admitted {
  readonly recipe: Recipe
  /** The variables that took their defaults, since no person has allowed the recipe. */
  readonly defaulted: ReadonlyArray<string>
}

const OUTSIDE = "is outside the working folder, or is a link that leads out of it. Only files in that folder are used."
const UNSURVEYED = "A variable hides that this file is meant. Write its path out."

/** As a person would type it in the working folder, where the project's own copy is not on the PATH. */
function allowing(subject: string): string {
  const program = fs.existsSync("node_modules/.bin/curbcut") ? "npx curbcut" : "curbcut"
  return `${program} allow ${shellWord(subject)}`
}

/** What an assistant may do in a working folder, by the list as it stood when the tool was called. */
export class Limits {
  /** A real path. */
  readonly folder: string
  /** Whether a run may connect to a host and port. */
  readonly mayReach: (host: string, port: number) => boolean
  readonly #list: AllowList
  readonly #listFolder: string
  readonly #isListExposed: boolean

  constructor(folder: string, list: AllowList) {
    this.folder = folder
    this.#listFolder = path.dirname(realPathOf(listFile()) ?? listFile())
    // An assistant edits the working folder, so a list in there says nothing of what a person wants.
    this.#isListExposed = isInside(folder, this.#listFolder) || isInside(folder, listFile())
    this.#list = this.#isListExposed ? NOTHING_ALLOWED : list
    this.mayReach = fenceOf(this.#list.origins)
  }

  #holds(file: string): boolean {
    const real = realPathOf(file)
    return (
      real !== undefined && isInside(this.folder, real) && !(this.#isListExposed && isInside(this.#listFolder, real))
    )
  }

  /** For a folder whose files are opened by their names, each link in it counts. */
  #holdsAll = (file: string): boolean => this.#holds(file) && linksIn(file).every((link) => this.#holds(link))

  #refuse(reasons: ReadonlyArray<string>, commands: ReadonlyArray<string> = []): Effect.Effect<void, Refused> {
    if (reasons.length === 0) return Effect.void
    const advice = this.#isListExposed
      ? `The list of what is allowed, ${listFile()}, is inside the working folder, so it is ignored. A person must move it.`
      : `Only a person can allow that, on a terminal of their own. Ask them to run this in ${this.folder}, and then call again: ${commands.join(" && ")}`
    const message = [...reasons, ...(commands.length > 0 ? [advice] : [])].join(" ")
    return Effect.fail(new Refused({ message, commands }))
  }

  #refuseOrigins(
    addresses: ReadonlyArray<string>,
    reasons: Array<string> = [],
    commands: Array<string> = [],
  ): Effect.Effect<void, Refused> {
    const origins = unallowed(addresses, this.#list.origins)
    return this.#refuse(
      [...reasons, ...origins.map((origin) => `${origin} is not on loopback, and has not been allowed.`)],
      [...commands, ...origins.map(allowing)],
    )
  }

  checkAddress(address: string): Effect.Effect<void, Refused> {
    return this.#refuseOrigins([address])
  }

  checkPath(file: string): Effect.Effect<void, Refused> {
    return this.#refuse(this.#holds(file) ? [] : [`${shortPath(file)} ${OUTSIDE}`])
  }

  /** The folder of the store and the reports, once it is known that no write there lands elsewhere. */
  get stateFolder(): Effect.Effect<string, Refused> {
    const folder = path.join(this.folder, STATE_FOLDER)
    const fault = `${STATE_FOLDER} is or holds a link that leads out of the working folder. Remove the link.`
    return Effect.as(this.#refuse(this.#holdsAll(folder) ? [] : [fault]), folder)
  }

  #stepFaults(planned: PlannedStep, isAllowed: boolean): Array<string> {
    const { step, options, folder } = planned
    const files = [...(step.reads?.(options) ?? []), ...(step.opens?.(options) ?? [])]
    // A step may take `~` for the home folder.
    const strays = files.filter((file) => file.startsWith("~") || !this.#holdsAll(path.resolve(folder, file)))
    const isBarred = !isAllowed && (step.power !== undefined || needsOf(planned).window === true)
    return [
      ...(strays.length > 0 ? [`A path of the step "${step.name}" ${OUTSIDE}`] : []),
      ...(isBarred ? [`The step "${step.name}" needs a recipe that a person has allowed.`] : []),
    ]
  }

  #load(
    source: RecipeSource,
    builtIns: Plugin,
    read: ReadText,
    isAllowed: boolean,
  ): Effect.Effect<Recipe, RecipeError | Refused> {
    const vet = (planned: PlannedStep): Array<string> => this.#stepFaults(planned, isAllowed)
    return loadRecipe(source, builtIns, isAllowed ? process.env : {}, undefined, { read, vet }).pipe(
      Effect.tap((recipe) => this.#checkSettings(recipe)),
      Effect.map((recipe) => ({ ...recipe, isPowerless: !isAllowed })),
    )
  }

  #checkSettings({ site, allow, network }: Recipe): Effect.Effect<unknown, Refused> {
    const { passphrase: _, ...certificate } = network.clientCertificate ?? {}
    const served = "root" in site ? [site.root, path.join(site.root, decodeURIComponent(site.start))] : []
    const files = [...served, network.ca, ...Object.values(certificate)].filter((file) => file !== undefined)
    return Effect.andThen(
      Effect.forEach(files, (file) => this.checkPath(file)),
      this.#refuseOrigins([...("url" in site ? [site.url] : []), ...allow]),
    )
  }

  /** For a recipe that a tool has built. */
  admitInline(
    source: Extract<RecipeSource, { inline: unknown }>,
    builtIns: Plugin,
  ): Effect.Effect<Recipe, RecipeError | Refused> {
    return this.#load(source, builtIns, () => ({ fault: "A tool reads no other recipe." }), false)
  }

  /** `file` is a real path. What is loaded is the very text that was surveyed. */
  admitFile(file: string, builtIns: Plugin): Effect.Effect<Admitted, RecipeError | Refused> {
    const readInside: ReadText = (each) => (this.#holds(each) ? readText(each) : { fault: `The file ${OUTSIDE}` })
    return Effect.flatMap(surveyRecipe(file, builtIns, readInside), (survey) => {
      const isAllowed = this.#list.recipes.some((each) => each.file === file && each.digest === survey.digest)
      const read: ReadText = (each) => {
        const text = survey.texts.get(each)
        return text === undefined ? { fault: UNSURVEYED } : { text }
      }
      return (isAllowed ? this.#checkImports(survey) : this.#checkDeeds(file, survey)).pipe(
        Effect.andThen(this.#load({ file }, builtIns, read, isAllowed)),
        Effect.map((recipe) => ({ recipe, defaulted: isAllowed ? [] : [...survey.variables.keys()] })),
      )
    })
  }

  /** Or the code that ran would not be the code that a person has allowed. */
  #checkImports({ imported }: Survey): Effect.Effect<void, Refused> {
    const stale = staleAmong(imported).map(shortPath)
    const fault = `A plugin has loaded an earlier version of ${stale.join(", ")}. Ask the person to restart this MCP server.`
    return this.#refuse(stale.length > 0 ? [fault] : [])
  }

  #checkDeeds(file: string, { deeds, addresses }: Survey): Effect.Effect<void, Refused> {
    if (deeds.length === 0) return Effect.void
    const doing = new Intl.ListFormat("en").format(new Set(deeds.map(({ what }) => what)))
    const standing = this.#list.recipes.some((each) => each.file === file)
      ? "It, or a file that it brings in, has changed since a person allowed it."
      : "No person has allowed it."
    return this.#refuseOrigins(addresses, [`The recipe ${shortPath(file)} ${doing}. ${standing}`], [allowRecipe(file)])
  }
}

/** With `./`, the name can be taken for neither a host nor a flag. */
export const allowRecipe = (file: string): string => allowing(`.${path.sep}${shortPath(file)}`)

export const limitsIn = (folder: string): Effect.Effect<Limits, CurbcutError> =>
  Effect.map(readList, (list) => new Limits(folder, list))
