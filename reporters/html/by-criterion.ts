import { counted, numeral } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { hrefOf } from "../digest/address.ts"
import { criteriaIn, criterionOf, type Criterion } from "../../schemas/wcag.ts"
import { criteriaText, passedRules } from "../digest/rules.ts"

function byCriterion<Item extends Pick<Defect, "wcag">>(items: ReadonlyArray<Item>): (number: string) => Array<Item> {
  const pairs = items.flatMap((item) => item.wcag.map((number) => ({ number, item })))
  const groups = Map.groupBy(pairs, ({ number }) => number)
  return (number) => groups.get(number)?.map(({ item }) => item) ?? []
}

/** What `criteria.hbs` takes. A filtered report has none: a criterion would look clear of what was filtered out. */
export function criteriaModel(results: Results): object | undefined {
  const { defects, rules, run, filter } = results
  if (filter) return undefined
  const passed = passedRules(results)
  const defectsOf = byCriterion(defects)
  const passedOf = byCriterion(passed)
  const cited = [...defects, ...passed].flatMap(({ wcag }) => wcag)
  const { compare } = new Intl.Collator("en", { numeric: true })
  const all = [...new Set([...criteriaIn(run.standard), ...cited])].sort(compare).map(criterionOf)
  const isTested = ({ number }: Criterion): boolean => defectsOf(number).length + passedOf(number).length > 0

  const rows = all.filter(isTested).map((criterion) => {
    const { violation = [], review = [] } = Object.groupBy(defectsOf(criterion.number), ({ kind }) => kind)
    const [violations, reviews, passes] = [violation, review, passedOf(criterion.number)].map(
      ({ length }) => length > 0 && numeral(length),
    )
    return { ...criterion, violations, reviews, passes, rank: violation.length > 0 ? 0 : review.length > 0 ? 1 : 2 }
  })
  // Without the list of rules, a criterion that was tested and clear cannot be told from one that was not tested.
  const untested = rules ? all.filter((criterion) => !isTested(criterion)) : []
  return rows.length + untested.length > 0 ? { rows: rows.sort((a, b) => a.rank - b.rank), untested } : undefined
}

export const passedModel = (results: Results): Array<object> =>
  passedRules(results).map(({ rule, title, wcag, helpUrl, applied }) => ({
    rule: { label: rule, href: hrefOf(helpUrl) },
    title,
    criteria: criteriaText(wcag),
    applied: counted(applied, "view"),
  }))
