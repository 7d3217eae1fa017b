import type { Action } from "../schemas/step.ts"
import back from "./back.ts"
import click from "./click.ts"
import goto from "./goto.ts"
import hover from "./hover.ts"
import open from "./open.ts"
import press from "./press.ts"
import scroll from "./scroll.ts"
import select from "./select.ts"
import storage from "./storage.ts"
import type from "./type.ts"
import wait from "./wait.ts"

export const actions: ReadonlyArray<Action> = [
  open,
  click,
  type,
  press,
  hover,
  select,
  scroll,
  wait,
  goto,
  back,
  storage,
]
