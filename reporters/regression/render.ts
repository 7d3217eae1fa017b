import type { Defect, Occurrence, Results, View } from "../../schemas/results.ts"
import { hrefOf } from "../digest/address.ts"
import { exampleOf, indexViews } from "../digest/defects.ts"
import { ruleText } from "../digest/rules.ts"
import { placeOf } from "../digest/shortfalls.ts"
import { openViolations } from "../digest/urgency.ts"
import { headlineOf } from "../digest/verdict.ts"
import { plainLine } from "../text/plain.ts"
import { actionsOf, loginOf, obstacleTo, pathsOf } from "./route.ts"
import { RUNNERS, type Runner } from "./runners.ts"
import { quoted, Source } from "./source.ts"
import support from "./support/index.ts?script"
import type { Login } from "./support/login.ts"

interface Case {
  readonly defect: Defect
  readonly occurrence: Occurrence
  readonly view: View
}

interface Writing {
  readonly results: Results
  readonly runner: Runner
  readonly source: Source
}

const titleOf = (text: string): string => quoted(plainLine(text))

const listOf = (items: ReadonlyArray<string>, indent: string): string =>
  `[\n${items.map((item) => `${indent}  ${item},\n`).join("")}${indent}]`

function testOf({ defect, occurrence, view }: Case, login: Login, { results, runner, source }: Writing): string {
  const { id, rule, step } = defect
  const name = `${ruleText(defect)} (${id})`
  const obstacle = step === "axe" ? obstacleTo(view, login, results) : `the step "${step}" found it`
  if (obstacle !== undefined) {
    const where = `${occurrence.selector} at ${placeOf(view, results)}`
    return `  ${runner.todo(titleOf(`TODO, since ${obstacle}: ${name}, for ${where}`))}`
  }
  const write = source.writerFor(view.journey ?? view.state)
  const actions = actionsOf(view, results).map((action) => write(action))
  return [
    `  test(${titleOf(name)}, async () => {`,
    "    const fault = await curbcut.faultOf(AxeBuilder, visitor, {",
    `      device: devices[${quoted(view.device)}],`,
    `      actions: ${listOf(actions, "      ")},`,
    ...(view.explored ? ["      holdsWrites: true,"] : []),
    `      paths: ${write(pathsOf(view, results))},`,
    `      rule: ${quoted(rule)},`,
    `      selector: ${quoted(occurrence.selector)},`,
    "    })",
    "    expect(fault).toBeUndefined()",
    "  })",
  ].join("\n")
}

/** A login that fails stops its whole group, so it is tried once and locks no account. */
function groupOf(user: string | undefined, cases: ReadonlyArray<Case>, tools: string, writing: Writing): string {
  const { results, runner, source } = writing
  const login = loginOf(user, results)
  const write = source.writerFor(user === undefined ? "login" : `login ${user}`)
  const { actions, ...rest } = login
  const members = [
    ...(actions
      ? [
          `actions: ${listOf(
            actions.map((action) => write(action)),
            "      ",
          )}`,
        ]
      : []),
    ...Object.entries(rest).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${write(value, key)}`)),
  ]
  const written = members.length > 0 ? `{\n${members.map((member) => `      ${member},\n`).join("")}    }` : "{}"
  return [
    `${runner.describe}(${titleOf(results.run.name + (user === undefined ? "" : ` as ${user}`))}, () => {`,
    "  let visitor",
    `  ${runner.beforeAll}`,
    `    visitor = await curbcut.signIn({ browser, site: site()${tools} }, ${written})`,
    "  })",
    ...cases.map((each) => `\n${testOf(each, login, writing)}`),
    "})",
  ].join("\n")
}

function siteOf({ results: { run }, source }: Writing): string {
  const isServed = hrefOf(run.site) === undefined
  const meaning = isServed ? "the address at which the folder is served" : "another address of the site (optional)"
  return `const site = () => new URL${source.read("CURBCUT_SITE", meaning, isServed ? undefined : run.site)}`
}

function devicesOf({ results, source }: Writing): string {
  const write = source.writerFor("devices")
  const members = results.devices.map(
    ({ name, ...options }) => `  [${quoted(name)}]: ${write({ ...options, network: undefined })},\n`,
  )
  return `const devices = {\n${members.join("")}}`
}

/** A file with a test for each violation that is not waived. */
export function renderTests(results: Results, name: keyof typeof RUNNERS): string {
  const runner: Runner = RUNNERS[name]
  const writing = { results, runner, source: new Source(results.run.variables ?? []) }
  const viewOf = indexViews(results)
  const cases = openViolations(results).flatMap((defect) => {
    const occurrence = exampleOf(defect)
    return occurrence ? [{ defect, occurrence, view: viewOf(occurrence.view) }] : []
  })
  const needsCodes = JSON.stringify([results.run.steps, cases.map(({ view }) => view.actions)]).includes('"totp":')
  const site = siteOf(writing)
  const groups = [...Map.groupBy(cases, ({ view }) => view.user)].map(([user, members]) =>
    groupOf(user, members, needsCodes ? ", otpauth" : "", writing),
  )
  // Both runners fail a file that has no test.
  const none = runner.todo(quoted(`The run found no violation to test. Its verdict: ${headlineOf(results).title}.`))
  const head = [
    `// Accessibility regression tests for ${runner.name}, written by Curbcut. Each fails until its element is mended.`,
    `// They need Chromium and these packages: ${runner.packages}${needsCodes ? " otpauth" : ""}`,
    "//",
    "// From the environment:",
    "//   CURBCUT_BROWSER: a Chromium executable, in place of Playwright's (optional)",
    ...[...writing.source.variables].map(([variable, meaning]) => `//   ${variable}: ${meaning}`),
  ]
  const imports = [
    'import { AxeBuilder } from "@axe-core/playwright"',
    ...(needsCodes ? ['import * as otpauth from "otpauth"'] : []),
    runner.imports,
  ]
  return `${[
    head.join("\n"),
    imports.join("\n"),
    `const TIMEOUT = 120_000\n${site}\n${devicesOf(writing)}`,
    runner.setUp,
    ...(groups.length > 0 ? groups : [none]),
    `// The rest is the same in every such file.\nconst curbcut = ${support}`,
  ].join("\n\n")}\n`
}
