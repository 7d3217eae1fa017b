import type { Defect, Journey, Move, Observation, View } from "../../schemas/results.ts"
import type { Asking, JourneyContext, Model } from "../../schemas/step.ts"
import type { VisitLog } from "./log.ts"
import type { Visited } from "./task.ts"

type Told = Parameters<JourneyContext["record"]>[0]

/** What a journey tells of its way. The engine keeps it, so that it outlasts a step that crashes or is late. */
export class Journal {
  readonly #log: VisitLog
  readonly #moves: Array<Move> = []
  readonly #observations: Array<Observation> = []
  #model: Model | undefined

  constructor(log: VisitLog) {
    this.#log = log
  }

  /** The view that has been checked since the last move, if one has. */
  get newView(): View | undefined {
    const view = this.#log.views.at(-1)
    return this.#moves.some((move) => move.view === view?.id) ? undefined : view
  }

  /** A new view has its picture, and a move that did nothing keeps the last one. */
  wantsPicture({ actions }: Told): boolean {
    return this.newView === undefined && (actions.length > 0 || this.#moves.length === 0)
  }

  add(move: Told, url: string, picture: Uint8Array | undefined, observation: string | undefined): void {
    const view = this.newView
    // An opinion is of the page that the model was shown, which is where the move before had led.
    if (observation !== undefined && !this.#observations.some(({ text }) => text === observation))
      this.#observations.push({ text: observation, move: Math.max(0, this.#moves.length - 1) })
    const screenshot = this.wantsPicture(move) ? this.#log.keep(picture) : (view ?? this.#moves.at(-1))?.screenshot
    this.#moves.push({ ...move, url, view: view?.id, screenshot })
  }

  /** Notes the model that the journey reserves. */
  watch({ reserveModel }: Asking): Asking {
    return {
      reserveModel: async (name, allowance) => {
        const reservation = await reserveModel(name, allowance)
        this.#model = reservation.model ?? this.#model
        return reservation
      },
    }
  }

  get entries(): Pick<Journey, "moves" | "observations" | "model" | "usage"> {
    return {
      moves: this.#moves.length > 0 ? this.#moves : undefined,
      observations: this.#observations.length > 0 ? this.#observations : undefined,
      model: this.#model?.name,
      usage: this.#model?.usage(),
    }
  }
}

const unscriptedDefect = (defect: Defect): Defect => ({
  ...defect,
  unscripted: true,
  occurrences: defect.occurrences.map((occurrence) => ({ ...occurrence, unscripted: true })),
})

/** Marks all that a journey met as met by chance. */
export function asUnscripted({ record, ...rest }: Visited): Visited {
  const { views, defects, journey } = record
  return {
    ...rest,
    record: {
      ...record,
      views: views.map((view) => ({ ...view, unscripted: true })),
      defects: defects.map(unscriptedDefect),
      journey: journey && { ...journey, unscripted: true },
    },
  }
}
