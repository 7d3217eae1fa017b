import { attemptsOf, successOf } from "../../schemas/journeys.ts"
import type { Results } from "../../schemas/results.ts"

export interface PersonaTerms {
  readonly personas?: boolean | ReadonlyArray<string>
  readonly minSuccessRate?: number
}

export function promiseOfPersonas({ personas = false, minSuccessRate = 1 }: PersonaTerms): string {
  if (personas === false) return ""
  const subject = personas === true ? "a persona" : personas.join(" or ")
  const how = minSuccessRate < 1 ? `achieves its goal in under ${minSuccessRate * 100}% of attempts` : "misses its goal"
  return ` Fail if ${subject} ${how}.`
}

/** `misses` fail the gate, and `gaps` tell of terms that could never do so. Each is a sentence. */
export function judgePersonas(
  { personas = false, minSuccessRate = 1 }: PersonaTerms,
  { journeys }: Results,
): { misses: Array<string>; gaps: Array<string> } {
  if (personas === false) return { misses: [], gaps: [] }
  const held = journeys.filter(({ name, unscripted }) => unscripted && (personas === true || personas.includes(name)))
  const misses = attemptsOf(held).flatMap((attempts) => {
    const [{ name, device, outcome }] = attempts
    const { achieved, of } = successOf(attempts)
    if (of === 0 || achieved / of >= minSuccessRate) return []
    const result = attempts.length > 1 ? `achieved its goal in ${achieved} of ${of} attempts` : `is ${outcome}`
    return [`The persona "${name}" ${result} on ${device}.`]
  })
  const absent = personas === true ? [] : personas.filter((wanted) => !held.some(({ name }) => name === wanted))
  const gaps = absent.map((name) => `The gate names the persona "${name}", which this run lacks. Check its spelling.`)
  if (personas === true && held.length === 0) gaps.push('The gate asks for personas, and no "persona" step has run.')
  return { misses, gaps }
}
