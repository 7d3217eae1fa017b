import * as Effect from "effect/Effect"
import fs from "node:fs"
import path from "node:path"
import { stringify } from "yaml"
import { BUILT_IN_PERSONAS, PERSONA_FOLDER, PERSONA_VERSION, type Persona } from "../../schemas/persona/definition.ts"
import { CurbcutError } from "../errors.ts"
import { cannotWrite } from "../files.ts"
import { ambiguityOf, checkPersona, personaFilesIn, readPersona } from "../recipe/personas.ts"
import { Problems } from "../recipe/problems.ts"
import { suggest } from "../recipe/suggest.ts"
import { dataOf, valueOf } from "../recipe/value.ts"

// The personas/ folder, as the `personas` commands keep it.

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u
const SCHEMA_LINE = `# yaml-language-server: $schema=../node_modules/curbcut/schemas/persona.v${PERSONA_VERSION}.json`

export interface Listed extends Partial<Omit<Persona, "secrets">> {
  readonly name: string
  /** Absent for one that is built in. */
  readonly file?: string
  /** Why its file is not valid, if it is not. */
  readonly fault?: string
}

function listed(folder: string, name: string, file: string): Listed {
  const fault = ambiguityOf(folder, name)
  if (fault !== undefined) return { name, file, fault }
  const problems = new Problems()
  // Listing needs none of its variables.
  const persona = readPersona(file, (value) => value, problems.report)
  if (!persona || problems.any) return { name, file, fault: problems.toError().message }
  const { secrets: _secrets, ...open } = dataOf(persona) as Persona
  return { name, file, ...open }
}

/** Those in the folder, and then the built-in ones that no file replaces. */
export function listPersonas(folder: string): Array<Listed> {
  const files = personaFilesIn(folder)
  return [
    ...[...files].map(([name, file]) => listed(folder, name, file)),
    ...[...BUILT_IN_PERSONAS].filter(([name]) => !files.has(name)).map(([name, persona]) => ({ name, ...persona })),
  ]
}

/** Writes a file that is not there yet. */
export const writeNew = (file: string, text: string): Effect.Effect<string, CurbcutError> =>
  Effect.try({
    try() {
      fs.mkdirSync(path.dirname(file), { recursive: true })
      fs.writeFileSync(file, text, { flag: "wx" })
      return file
    },
    catch: (cause) =>
      fs.existsSync(file)
        ? new CurbcutError({
            message: `${file} is there already, and was left as it is. Choose another name, or delete it.`,
          })
        : cannotWrite(file, cause),
  })

/** Gives the file's path. It replaces no file, and writes none that would not be valid. */
export const createPersona = Effect.fnUntraced(function* (
  folder: string,
  name: string,
  persona: Partial<Persona>,
  comment?: string,
): Effect.fn.Return<string, CurbcutError> {
  if (!NAME.test(name)) {
    const message = `A persona's name is up to 60 letters, digits, dashes and underscores, such as gift-buyer, not "${name}".`
    return yield* new CurbcutError({ message })
  }
  const problems = new Problems()
  const data = { version: PERSONA_VERSION, ...persona }
  if (!checkPersona(name, valueOf(data), problems.report))
    return yield* new CurbcutError({ message: problems.toError().message })
  const file = personaFilesIn(folder).get(name) ?? path.join(folder, PERSONA_FOLDER, `${name}.yaml`)
  // Neither a command's words nor a model's are variables.
  const body = stringify(data).replaceAll("${", () => "$${")
  return yield* writeNew(file, [SCHEMA_LINE, ...(comment ? [`# ${comment}`] : []), body].join("\n"))
})

export const deletePersona = Effect.fnUntraced(function* (
  folder: string,
  name: string,
): Effect.fn.Return<string, CurbcutError> {
  const files = personaFilesIn(folder)
  const file = files.get(name)
  if (file === undefined) {
    const message = BUILT_IN_PERSONAS.has(name)
      ? `"${name}" is built in, and has no file to delete. A file of that name in ${PERSONA_FOLDER}/ replaces it.`
      : `${PERSONA_FOLDER}/ has no persona named "${name}".${suggest(name, [...files.keys()])}`
    return yield* new CurbcutError({ message })
  }
  const ambiguity = ambiguityOf(folder, name)
  if (ambiguity !== undefined) return yield* new CurbcutError({ message: ambiguity })
  yield* Effect.try({ try: () => fs.rmSync(file), catch: (cause) => cannotWrite(file, cause) })
  return file
})
