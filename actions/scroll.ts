import type { Action } from "../schemas/step.ts"
import { DIRECTIONS, scrollPage, type Direction } from "../schemas/scrolling.ts"

const options = {
  type: "object",
  properties: {
    to: {
      type: "string",
      enum: DIRECTIONS,
      default: "down",
      description: "`down` and `up` move by most of a screen.",
    },
  },
  additionalProperties: false,
} as const

const scroll: Action<{ readonly to: Direction }> = {
  name: "scroll",
  description: "Scrolls the page, or the pane in the middle of the window if that has a scroll bar of its own.",
  options,
  shorthand: "to",
  run: ({ to }, { page }) => scrollPage(page, to),
}

export default scroll
