import type * as Effect from "effect/Effect"
import * as z from "zod"
import type { Answer } from "../../schemas/answer.ts"
import type { Limits, Refused } from "../allow/limits.ts"
import type { Warmly } from "../browser/warm.ts"
import type { Failure } from "../cli/command.ts"
import type { Wiring } from "../cli/wiring.ts"
import type { Progress } from "../run/request.ts"

/** What one call of a tool has to work with. */
export interface Call {
  readonly limits: Limits
  /** Has a run wait for the one before it, and gives it the warm browser. */
  readonly inTurn: Warmly
  readonly onProgress: (progress: Progress) => void
}

export interface Picture {
  readonly defect: string
  readonly file: string
  readonly bytes: Uint8Array
}

export interface Reply extends Pick<Answer, "body"> {
  readonly pictures?: ReadonlyArray<Picture>
}

export type Replying = Effect.Effect<Reply, Failure | Refused, Wiring>

export interface Tool<Input = never> {
  readonly name: string
  readonly title: string
  readonly description: string
  readonly input: z.ZodType
  /** It opens no page, and changes nothing. */
  readonly isReadOnly: boolean
  readonly run: (input: Input, call: Call) => Replying
}

/** An unknown argument is an error: a misspelt `device` must not give a pass for a desktop. */
export function defineTool<Shape extends z.ZodRawShape>(
  tool: Omit<Tool<z.infer<z.ZodObject<Shape>>>, "input"> & { readonly input: Shape },
): Tool {
  return { ...tool, input: z.strictObject(tool.input) }
}

export const text = (description: string): z.ZodString => z.string().trim().min(1).max(2000).describe(description)

export const runReference = (description: string): z.ZodOptional<z.ZodString> =>
  text(description)
    .regex(/^[\w-]+$/, "Give a run's id, latest or previous")
    .optional()

export const paging = {
  offset: z.int().min(0).optional().describe("Where to go on: the nextOffset of the last answer."),
  limit: z
    .int()
    .min(1)
    .max(500)
    .optional()
    .describe("The most items to list. An answer is kept short whatever this is."),
}

export const screenshots = z.boolean().optional().describe("Also give a picture of each listed defect, up to five.")

export const target = text(
  "An address such as http://localhost:3000/cart, or the path of an HTML file or a folder in the working folder.",
)

export const session = text('The path of a login that "curbcut login" has saved in the working folder.').optional()

export const actions = z
  .array(z.record(z.string(), z.unknown()))
  .max(50)
  .optional()
  .describe(
    'What to do on the page first, in order, as in a recipe. Each has one key: open, click, type, press, hover, select, scroll, wait, goto, back or storage. An element is a CSS selector, or {role, name}, or {label}. Example: [{"open": "#menu"}, {"type": {"label": "Search", "text": "boots"}}, {"wait": {"role": "listbox"}}]',
  )
