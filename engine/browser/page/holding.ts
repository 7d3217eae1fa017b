import type { PageScope } from "../../../schemas/frame.ts"
import { ask, type Answers } from "../tracker/protocol.ts"

export const hold = ({ window }: PageScope): unknown => ask(window, "hold")

export const holdButForms = ({ window }: PageScope): unknown => ask(window, "holdButForms")

export const release = ({ window }: PageScope): unknown => ask(window, "release")

export const held = ({ window }: PageScope): Answers["held"] | undefined => ask(window, "held")
