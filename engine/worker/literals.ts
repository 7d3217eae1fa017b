import type { PlannedStep, Recipe } from "../recipe/recipe.ts"
import { dataOf, valueAt, type Path, type Value } from "../recipe/value.ts"
import { passwordIn } from "../secrets/of-recipe.ts"
import { looksLikeToken, textsIn, type Secrets } from "../secrets/secrets.ts"
import { leavesOf } from "./packing.ts"

// Secrets that a recipe writes out. Most typed text is none, and only a page can say for sure. So this goes by what
// signing in has shown, and for the actions that have yet to run, by names and looks.

const SECRET_NAME =
  /pass(word|code|phrase|wd)|\b(pass|pwd?|pin|sid|t?otp|cv[cv])\b|secret|token|session|authorization|api.?key|card.?number|^cookie$/i

/** Among the options of any step, such as a persona's `secrets`. What stands under `into` names a field. */
const isUnderSecretKey = (path: Path): boolean =>
  path.some((key) => /^(secrets?|password|token|api_?key)$/i.test(key)) && !path.includes("into")

interface Knowledge extends Pick<Recipe, "actions"> {
  readonly secrets: Secrets
}

/** For a value under an option that its action calls secret. */
function isActionSecret(text: string, path: Path, written: Value, { actions, secrets }: Knowledge): boolean {
  const at = path.findLastIndex((key, index) => actions.get(key)?.secrets?.includes(path[index + 1] ?? ""))
  if (at < 0) return false
  const [option = "", ...keys] = path.slice(at + 1)
  if (looksLikeToken(text)) return true
  if (keys.length > 0) return keys.some((key) => SECRET_NAME.test(key))
  const { [option]: _, ...target } = dataOf(valueAt(written, path.slice(0, at + 1)) as Value) as Record<string, unknown>
  return secrets.redact(text, "given") !== text || [option, ...textsIn(target)].some((name) => SECRET_NAME.test(name))
}

function isAccessSecret(text: string, path: Path, { step, options }: PlannedStep, { secrets }: Knowledge): boolean {
  if (step.kind !== "access" || step.reads?.(options).includes(text)) return false
  // A link that signs in.
  if (/^(https?:)?\//.test(text) && text.split(/[/?#&=]/).some(looksLikeToken)) return true
  if (step.secrets?.includes(path[0] ?? "") === false) return false
  return secrets.redact(text, "given") !== text || looksLikeToken(text) || path.some((key) => SECRET_NAME.test(key))
}

/** The values in a step's options that are, or may well be, secrets, and come from no variable. */
export function literalSecretsIn(planned: PlannedStep, written: Value, knowledge: Knowledge): Array<Value> {
  return leavesOf(written)
    .filter(({ leaf: { content, template }, path }) => {
      if (template !== undefined || (typeof content !== "string" && typeof content !== "number")) return false
      const text = String(content)
      return (
        passwordIn(text) !== "" ||
        isUnderSecretKey(path) ||
        isActionSecret(text, path, written, knowledge) ||
        isAccessSecret(text, path, planned, knowledge)
      )
    })
    .map(({ leaf }) => leaf)
}
