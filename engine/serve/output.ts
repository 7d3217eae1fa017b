import { stripVTControlCharacters } from "node:util"
import { oneLine } from "../../schemas/terminal-text.ts"
import type { Recipe } from "../recipe/recipe.ts"
import type { Environment } from "../recipe/variables.ts"
import { passwordIn, secretsOf } from "../secrets/of-recipe.ts"

const MOST_KEPT = 64 * 1024
const MOST_LINES = 40
const SECRET_NAME = /SECRET|TOKEN|PASS(WORD|WD|PHRASE)?(_|$)|CREDENTIAL|KEY(_|$)/i

/** The end of what an application has printed. */
export class Output {
  #text = ""

  readonly add = (text: string): void => {
    this.#text += text
    // From the start of a line, since the rest of a secret that is cut in two would not be recognised.
    if (this.#text.length > 2 * MOST_KEPT) this.#text = this.#text.slice(-MOST_KEPT).replace(/^.*/, "")
  }

  /** The application has the whole environment, so it may print secrets that the recipe never names. */
  shown(recipe: Recipe, env: Environment): string {
    const secrets = secretsOf(recipe, process.env)
    for (const [name, value = ""] of Object.entries(env)) {
      if (!recipe.public.includes(name)) secrets.add(SECRET_NAME.test(name) ? value : passwordIn(value), name)
    }
    const text = secrets.redact(stripVTControlCharacters(this.#text)).trimEnd()
    if (text === "") return "It printed nothing."
    const lines = text.split(/\r\n?|\n/).slice(-MOST_LINES)
    return ["Its output ends:", ...lines.map((line) => `  | ${oneLine(line.slice(0, 500))}`)].join("\n")
  }
}
