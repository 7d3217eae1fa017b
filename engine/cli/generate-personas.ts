import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"
import { drafter, personaOf, type Draft } from "../personas/drafter.ts"
import { createPersona } from "../personas/folder.ts"
import { loadEngine } from "./audit.ts"
import { temporaryFolder } from "./by-hand/open.ts"
import type { Failure } from "./command.ts"
import { nameOf } from "./scan-recipe.ts"
import { locateSite } from "./site.ts"
import { accessSteps } from "./view-flags.ts"
import { Wiring } from "./wiring.ts"

const MOST_DRAFTS = 20

interface Request {
  readonly site: string
  readonly model: string
  readonly count: number | undefined
  readonly session: string | undefined
}

const slugOf = (name: string): string => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60)

/** The run leaves no file behind. */
const draft = Effect.fnUntraced(function* ({ site, model, session }: Request, count: number) {
  const { kind, location } = locateSite(site)
  if (kind === "missing") {
    const message = `There is no file or folder ${location}. Give one, or an address such as https://example.com.`
    return yield* new CurbcutError({ message })
  }
  const drafts: Array<Draft> = []
  const step = drafter(model, count, (given) => drafts.push(...given))
  const all = yield* (yield* Wiring).builtIns
  const builtIns = { ...all, steps: [...(all.steps ?? []).filter(({ implied }) => !implied), step] }
  const inline = { version: 1, name: nameOf(location), site: location, steps: [...accessSteps({ session }), step.name] }
  const stateFolder = yield* temporaryFolder
  const settings = { builtIns, stateFolder, out: path.join(stateFolder, "out") }
  const { results } = yield* (yield* loadEngine).startRun({ inline, folder: process.cwd() }, settings)
  const fault = results.error ?? results.gaps[0]?.message ?? results.journeys[0]?.reason
  return fault === undefined ? drafts : yield* new CurbcutError({ message: fault })
}, Effect.scoped)

/** A draft is held to the same rules as any persona, and replaces no file. */
export const generatePersonas = Effect.fnUntraced(function* (
  request: Request,
): Effect.fn.Return<{ files: Array<string>; rejected: Array<string> }, Failure, Wiring> {
  const { count = 3 } = request
  if (count > MOST_DRAFTS) return yield* new CurbcutError({ message: `--count takes at most ${MOST_DRAFTS}.` })
  const files: Array<string> = []
  const rejected: Array<string> = []
  for (const each of (yield* draft(request, count)).slice(0, 2 * MOST_DRAFTS)) {
    if (files.length === count) break
    const comment = "A model's draft. Check its goal and its success condition."
    yield* Effect.match(createPersona(process.cwd(), slugOf(each.name), personaOf(each), comment), {
      onSuccess: (file) => files.push(file),
      onFailure: ({ message }) => rejected.push(message),
    })
  }
  return { files, rejected }
})
