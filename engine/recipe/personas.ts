import fs from "node:fs"
import path from "node:path"
import { trespassOf } from "../../schemas/persona/bounds.ts"
import { BUILT_IN_PERSONAS, PERSONA_FOLDER, personaFileSchema, type Persona } from "../../schemas/persona/definition.ts"
import { shortPath } from "../paths.ts"
import { readText, type ReadText } from "./files.ts"
import { parseYaml } from "./parse.ts"
import type { Report } from "./problems.ts"
import type { ListedStep } from "./steps.ts"
import { suggest } from "./suggest.ts"
import { validate } from "./validator.ts"
import { dataOf, isMap, isText, show, valueOf, type MapValue, type Value } from "./value.ts"
import type { Expand } from "./variables.ts"

// Persona files. They are read with the recipe, so their variables, errors and changes count as its own do.

const YAML_FILE = /^([^.].*)\.ya?ml$/i

function namedFilesIn(folder: string): Array<[name: string, file: string]> {
  const home = path.join(folder, PERSONA_FOLDER)
  const files = fs.statSync(home, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(home).sort() : []
  return files.flatMap((file) => {
    const name = YAML_FILE.exec(file)?.[1]
    return name === undefined ? [] : [[name, path.join(home, file)]]
  })
}

/** The files of the personas/ folder that stands in `folder`, by name. */
export const personaFilesIn = (folder: string): Map<string, string> => new Map(namedFilesIn(folder))

/** The fault of a name that several files have, as buyer.yaml and buyer.yml do. */
export function ambiguityOf(folder: string, name: string): string | undefined {
  const files = namedFilesIn(folder).flatMap(([own, file]) => (own === name ? [shortPath(file)] : []))
  if (files.length < 2) return undefined
  return `The persona "${name}" has more than one file: ${files.join(" and ")}. Keep one, and rename or delete the rest.`
}

/** The fields of a persona that is valid. Any other is reported. */
export function checkPersona(name: string, root: Value, report: Report): MapValue | undefined {
  const { value, valid } = validate(personaFileSchema, root, "a persona", report)
  if (!valid || !isMap(value)) return undefined
  const trespass = trespassOf(name, dataOf(value) as Persona)
  if (trespass === undefined)
    return { ...value, content: new Map([...value.content].filter(([key]) => key !== "version")) }
  report(trespass, root.place)
  return undefined
}

export function readPersona(
  file: string,
  expand: Expand,
  report: Report,
  readFile: ReadText = readText,
): MapValue | undefined {
  const read = readFile(file)
  const place = { file: shortPath(file) }
  if ("fault" in read) {
    report(read.fault, place)
    return undefined
  }
  const root = parseYaml(read.text, place.file, report)
  if (root && isMap(root)) return checkPersona(path.parse(file).name, expand(root, "steps"), report)
  if (root) report('A persona is a map with a version and a goal: "curbcut personas create" writes one.', place)
  return undefined
}

/** A step's options, laid over the persona that its `use`, or else its `name`, stands for. */
export function overPersona(
  { callee, options, folder }: ListedStep,
  expand: Expand,
  report: Report,
  read?: ReadText,
): Value {
  if (callee.kind !== "journey" || !callee.usesPersonas || !isMap(options) || options.broken) return options
  const use = options.content.get("use")
  const wanted = use ?? options.content.get("name")
  if (!wanted || !isText(wanted)) return options

  const ambiguity = ambiguityOf(folder, wanted.content)
  if (ambiguity !== undefined) {
    report(ambiguity, wanted.place)
    return { ...options, broken: true }
  }
  const files = personaFilesIn(folder)
  const file = use && YAML_FILE.test(path.basename(wanted.content)) ? wanted.content : files.get(wanted.content)
  const builtIn = BUILT_IN_PERSONAS.get(wanted.content)
  if (file === undefined && !builtIn) {
    if (!use && options.content.has("goal")) return options
    const near = suggest(wanted.content, [...files.keys(), ...BUILT_IN_PERSONAS.keys()])
    const advice = near || ` Give it a goal, or a file in ${shortPath(path.join(folder, PERSONA_FOLDER))}.`
    report(`There is no persona named ${show(wanted)}.${advice}`, wanted.place)
    return { ...options, broken: true }
  }
  const base = file === undefined ? valueOf(builtIn) : readPersona(path.resolve(folder, file), expand, report, read)
  if (!base || !isMap(base)) return { ...options, broken: true }
  const name = { ...wanted, content: file === undefined ? wanted.content : path.parse(file).name }
  const content = new Map([["name", name], ...base.content, ...options.content])
  // The step now stands by itself, also on a machine that lacks the file.
  content.delete("use")
  if (options.content.has("devices") && !options.content.has("device")) content.delete("device")
  return { ...options, content }
}
