import { DEFAULT_RECIPE } from "../../engine/cli/recipe-file.ts"
import type { ListedRun } from "../../engine/history/listing.ts"
import { isActive, type Audit } from "../audit.ts"
import { CHECKS, DEVICES, type Choice } from "../choices.ts"
import type { Faults, Form } from "../form.ts"
import { standingOf } from "./progress.ts"
import type { PageModel } from "./render.ts"
import { instantOf, rowOf } from "./rows.ts"

const RECENT = 5

export interface Filling {
  readonly form: Form
  readonly faults?: Faults & { readonly recipe?: string }
  /** The recipe that has just been saved. */
  readonly saved?: string | null
}

interface Surroundings {
  readonly recipes: ReadonlyArray<string>
  readonly audits: ReadonlyArray<Audit>
  readonly runs: ReadonlyArray<ListedRun>
}

/** What `choice.hbs` takes, for each. */
const boxes = (name: string, offered: ReadonlyArray<Choice>, ticked: ReadonlyArray<string>): Array<object> =>
  offered.map(({ value, label, hint }, index) => ({
    // A fault of the group links to its first box.
    id: index === 0 ? name : `${name}-${value}`,
    name,
    value,
    label,
    hint,
    isTicked: ticked.includes(value),
  }))

export function startModel({ form, faults, saved }: Filling, { recipes, audits, runs }: Surroundings): PageModel {
  const active = audits.filter(isActive)
  const others = runs.filter(({ id }) => !active.some(({ run }) => run === id))
  return {
    title: "New audit",
    form,
    faults,
    devices: boxes("devices", DEVICES, form.devices),
    checks: boxes("checks", CHECKS, form.checks),
    saved: recipes.find((file) => file === saved),
    recipes: recipes.map((file) => ({ file, isChosen: file === (saved ?? DEFAULT_RECIPE) })),
    active: active.map((audit) => ({
      tone: "explored",
      title: audit.phase === "waiting" ? "Waiting" : "Running",
      path: `/audits/${audit.number}`,
      label: audit.subject.name,
      note: audit.subject.note,
      found: standingOf(audit, audits).text,
    })),
    recent: others.slice(0, RECENT).map((run) => ({ ...rowOf(run), label: run.name, when: instantOf(run.startedAt) })),
  }
}
