// The types of the results are derived from Effect's schemas, so their declarations would need Effect. These say the
// same in plain TypeScript, from the published JSON Schema, with its descriptions as comments.

export interface Node {
  readonly $ref?: string
  readonly type?: string
  readonly description?: string
  readonly enum?: ReadonlyArray<unknown>
  readonly anyOf?: ReadonlyArray<Node>
  readonly allOf?: ReadonlyArray<Node>
  readonly items?: Node
  readonly properties?: Readonly<Record<string, Node>>
  readonly required?: ReadonlyArray<string>
  readonly additionalProperties?: Node | boolean
}

const comment = ({ description }: Node, indent: string): string =>
  description === undefined ? "" : `${indent}/** ${description.replaceAll("*/", "*\\/")} */\n`

function objectOf({ properties, required = [], additionalProperties }: Node, indent: string): string {
  if (properties === undefined) {
    const values = typeof additionalProperties === "object" ? typeOf(additionalProperties, indent) : "unknown"
    return `Readonly<Record<string, ${values}>>`
  }
  const inner = `${indent}  `
  const members = Object.entries(properties).map(([key, node]) => {
    const name = /^\w+$/.test(key) ? key : JSON.stringify(key)
    return `${comment(node, inner)}${inner}readonly ${name}${required.includes(key) ? "" : "?"}: ${typeOf(node, inner)}\n`
  })
  return `{\n${members.join("")}${indent}}`
}

function typeOf(node: Node, indent: string): string {
  if (node.$ref !== undefined) return node.$ref.replace("#/definitions/", "")
  if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ")
  if (node.anyOf) return node.anyOf.map((each) => typeOf(each, indent)).join(" | ")
  if (node.type === "object") return objectOf(node, indent)
  if (node.type === "array") return `ReadonlyArray<${typeOf(node.items ?? {}, indent)}>`
  if (node.type === "integer") return "number"
  return node.type ?? node.allOf?.map((each) => `(${typeOf(each, indent)})`).join(" & ") ?? "unknown"
}

export function plainTypes(named: Readonly<Record<string, Node>>): string {
  return Object.entries(named)
    .map(([name, node]) => `${comment(node, "")}export type ${name} = ${typeOf(node, "")}\n`)
    .join("\n")
}
