import type { Persona } from "../../schemas/persona/definition.ts"
import { DIRECTIONS, type Direction } from "../../schemas/scrolling.ts"
import type { JsonSchema } from "../../schemas/step.ts"

// What the model answers at each step. It is one flat object, which every provider can enforce.

/** How each is explained to the model. */
export const CHOICES = {
  click: "Click or tap the element `ref`.",
  type: "Replace what the field `ref` holds with `text`.",
  select: "Choose the option `text` in the list `ref`.",
  hover: "Move the mouse over `ref`.",
  press: "Press `keys` in turn, wherever the focus is.",
  scroll: "Scroll in `direction`, to see the lines that are left out.",
  goto: "Return to the address `text`, where you have been before.",
  back: "Go back one page.",
  wait: "Wait two seconds.",
  observe: "Do nothing but give an `observation`.",
  finish: "Stop. Set `done` if you believe that the goal is reached, and leave it out if you give up.",
} as const

export type Choice = keyof typeof CHOICES

/** None of them makes or removes a character, so all that is typed passes through `type`. */
// oxfmt-ignore
export const KEYS = [
  "Tab", "Shift+Tab", "Enter", "Space", "Escape", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight",
  "Home", "End", "PageDown", "PageUp",
] as const

export const MOST_KEYS = 30

export interface Answer {
  readonly thought?: string
  readonly action: Choice
  readonly ref?: string
  readonly text?: string
  readonly keys?: ReadonlyArray<string>
  readonly direction?: Direction
  readonly done?: boolean
  readonly observation?: string
  readonly memory?: string
}

export function choicesOf({ input }: Persona, hasMouse: boolean): Array<Choice> {
  if (input === "keyboard") return ["press", "type", "back", "wait", "observe", "finish"]
  return (Object.keys(CHOICES) as Array<Choice>).filter((choice) => hasMouse || choice !== "hover")
}

const text = (description: string): JsonSchema => ({ type: "string", description })

export const answerSchema = (choices: ReadonlyArray<Choice>): JsonSchema => ({
  type: "object",
  properties: {
    thought: text("Why, in one sentence."),
    action: { type: "string", enum: choices },
    ref: text("A ref from the page, such as e12."),
    text: { type: "string" },
    keys: { type: "array", items: { type: "string", enum: KEYS } },
    direction: { type: "string", enum: DIRECTIONS },
    done: { type: "boolean" },
    observation: text("Something on this page that would confuse or put off a visitor."),
    memory: text("What to remember for later steps, in place of your last note."),
  },
  required: ["action"],
})
