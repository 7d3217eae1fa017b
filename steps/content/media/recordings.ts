import type { ElementRef, Frame, PageScript } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"
import type { Fault } from "../../../schemas/rule.ts"
import type { Acquittal, CheckContext } from "../../../schemas/step.ts"
import type { Decide } from "../rule.ts"
import type { Player } from "./player.ts"
import type * as Probe from "./probe.ts"
import source from "./probe.ts?script"

export const script: PageScript<typeof Probe> = { source }

/** Any further player of a view is judged as one whose file could not be read. */
const MOST_PROBED = 8
const UNREAD: Probe.Recording = { address: "unread", isLive: false, hasAutoplay: false, loops: false, tracks: [] }

export interface Subject extends Player, Probe.Recording {
  readonly element: ElementRef
  readonly frame: Frame
}

/** A fault, or why the findings of the rules that it settles are none, or nothing. */
export type Verdict = Omit<Fault, "element"> | { readonly acquittal: string } | undefined

const probedIn = remembered((_context: CheckContext) => new Map<string, Promise<Probe.Recording>>())

function recordingOf(context: CheckContext, frame: Frame, element: ElementRef): Promise<Probe.Recording> {
  const probed = probedIn(context)
  const key = `${element.frame} ${element.index}`
  if (!probed.has(key) && probed.size < MOST_PROBED) probed.set(key, frame.call(script, "probe", element))
  return probed.get(key) ?? Promise.resolve(UNREAD)
}

/** The part in Node of a rule about media. Each file is probed once for all such rules. */
export const deciding =
  (
    expects: (subject: Subject, context: CheckContext) => Verdict | Promise<Verdict>,
    settles: ReadonlyArray<string> = [],
  ): Decide<Player> =>
  async (notes, context) => {
    const subjects = notes.map(async ({ note, frame, element }) =>
      element ? [{ ...note, ...(await recordingOf(context, frame, element)), frame, element }] : [],
    )
    const [faults, acquittals]: [Array<Fault>, Array<Acquittal>] = [[], []]
    for (const subject of (await Promise.all(subjects)).flat()) {
      const { element, address, isLive } = subject
      const verdict = address !== "" || isLive ? await expects(subject, context) : undefined
      if (verdict === undefined) continue
      if ("kind" in verdict) faults.push({ ...verdict, element })
      else acquittals.push(...settles.map((rule) => ({ rule, element, reason: verdict.acquittal })))
    }
    return { faults, acquittals }
  }
