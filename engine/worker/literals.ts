import type { PlannedStep, Recipe } from "../recipe/recipe.ts"
import { dataOf, valueAt, type Path, type Value } from "../recipe/value.ts"
import { passwordIn } from "../secrets/of-recipe.ts"
import { looksLikeToken, textsIn, type Secrets } from "../secrets/secrets.ts"
import { isHarmlessItem, isHarmlessText } from "./harmless.ts"
import { leavesOf } from "./packing.ts"

// Secrets that a recipe writes out. Most typed text is none, and only a page can say for sure. So this goes by what
// signing in has shown. What an action that has yet to run is given counts as a secret, unless it plainly is none.

const SECRET_NAME =
  /pass(wor[dt]|code|phrase|wd)|kennwort|wachtwoord|contrase|senha|(?<![a-z])(passe?|pwd?|pin|sid|t?otp|cv[cv])(?![a-z])|secret|token|session|authorization|api.?key|card.?number|^cookie$/i

/** Among the options of any step, such as a persona's `secrets`. What stands under `into` names a field. */
const isUnderSecretKey = (path: Path): boolean =>
  path.some((key) => /^(secrets?|password|token|api_?key)$/i.test(key)) && !path.includes("into")

interface Knowledge extends Pick<Recipe, "actions"> {
  readonly secrets: Secrets
}

/** A login that is read from a file may have left its actions unused. */
const hasSignedIn = ({ step, options }: PlannedStep): boolean =>
  step.kind === "access" && (step.reads?.(options) ?? []).length === 0

/** For a value under an option that its action calls secret. */
function isActionSecret(
  text: string,
  path: Path,
  planned: PlannedStep,
  written: Value,
  { actions, secrets }: Knowledge,
): boolean {
  const at = path.findLastIndex((key, index) => actions.get(key)?.secrets?.includes(path[index + 1] ?? ""))
  if (at < 0) return false
  const [option = "", ...keys] = path.slice(at + 1)
  if (looksLikeToken(text)) return true
  if (keys.length > 0) return keys.some((key) => SECRET_NAME.test(key)) || !isHarmlessItem(text, keys)
  const { [option]: _, ...target } = dataOf(valueAt(written, path.slice(0, at + 1)) as Value) as Record<string, unknown>
  if (secrets.redact(text, "given") !== text) return true
  if ([option, ...textsIn(target)].some((name) => SECRET_NAME.test(name))) return true
  return !hasSignedIn(planned) && !isHarmlessText(text, target)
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
        isActionSecret(text, path, planned, written, knowledge) ||
        isAccessSecret(text, path, planned, knowledge)
      )
    })
    .map(({ leaf }) => leaf)
}
