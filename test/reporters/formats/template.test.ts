import { parse } from "csv-parse/sync"
import { DomUtils, parseDocument } from "htmlparser2"
import { micromark } from "micromark"
import { expect, test } from "vitest"
import { compileTemplate } from "../../../reporters/template.ts"
import { plainLine } from "../../../reporters/text/plain.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { saying, shop } from "../results.ts"
import { forAnyText } from "./render.ts"

const compile = (text, file = "team.txt") => compileTemplate({ name: "team.hbs", text, file })

test("a template reads the results and the verdict, through blocks, partials and helpers", () => {
  const template = `{{#*inline "place"}}{{#with (viewOf view)}}{{url}}{{/with}}{{/inline}}
{{verdict.title}}: {{violations.length}}, {{reviews.length}}, {{shortfalls.length}}{{run.note}}
{{#each violations}}
  {{#if (eq impact "serious")}}
{{rule}} {{join act}} {{~@index}} {{../run.standard}} {{> place occurrences.[0]}}
  {{/if}}
{{/each}}`
  expect(compile(template)(shop).trim()).toBe(
    "Gate failed: 5, 1, 5\ncolor-contrast afw4f7, 09o5cg2 wcag22aa https://shop.example/products",
  )
})

test("a value is escaped as the output's type needs", () =>
  forAnyText(async (given) => {
    const results = saying(`a${given}a`)
    const text = plainLine(results.run.name)
    const [element] = parseDocument(compile('<p title="{{run.name}}">{{run.name}}</p>', "a.html")(results)).children
    expect([element.attribs.title, DomUtils.textContent(element)]).toEqual([text, text])
    const markdown = micromark(compile("{{run.name}}", "a.md")(results), { allowDangerousHtml: true })
    expect(DomUtils.textContent(parseDocument(markdown))).toBe(text)
    expect(parse(compile("{{run.name}},{{format}}", "a.csv")(results))).toEqual([[expect.any(String), "1"]])
    expect(JSON.parse(compile('["{{run.name}}", {{{json run.name}}}]', "a.json")(results))).toEqual([
      text,
      results.run.name,
    ])
    expect(compile("{{run.name}}")(results)).toBe(text)
  }, 50))

test.for([
  ["{{run.name}", /^team\.hbs:2: .*Expecting/],
  ["{{#each defects}}{{/if}}", /^team\.hbs:2: each doesn't match if$/],
  ["{{upper run.name}}", /^team\.hbs:2: There is no helper "upper"\. Use one of: each, .*viewOf$/],
  ["{{> row}}", /^team\.hbs:2: There is no partial "row"/],
])("%s is refused before there are results, by its line", ([fault, message]) => {
  expect(() => compile(`Fine\n${fault}`)).toThrow(message)
})

test("a fault that shows only with the results names its line too", () => {
  expect(() => compile("{{#if run}}\n\n{{join run}}{{/if}}")(shop)).toThrow(/^team\.hbs:3: join takes a list/)
})

test("a recipe's template is written into the output folder", async () => {
  const space = workspace({ "team.hbs": "\uFEFF{{#each violations}}{{rule}} {{occurrences.[0].selector}}{{/each}}" })
  const report = { templates: [{ template: "team.hbs", file: "own/team.md" }] }
  await space.audit(await serve({ "/": page(NAMELESS) }), ["axe", { report }])
  expect(space.read("out/own/team.md")).toBe("button-name button.nameless")
})

test.for([
  ["missing.hbs", "a.md", "There is no template missing.hbs"],
  ["wide.hbs", "a.md", "wide.hbs is not UTF-8"],
  ["broken.hbs", "a.md", "broken.hbs:1:"],
  ["team.hbs", "../a.md", "not a file inside the output folder"],
  ["team.hbs", "results.json", "Every run writes results.json"],
])("the template %s for %s stops the run before any request", async ([template, file, message]) => {
  const site = await serve({ "/": page() })
  const { curbcut } = workspace({
    "team.hbs": "",
    "broken.hbs": "{{#if}",
    "wide.hbs": Buffer.from("\uFEFF{{format}}", "utf16le"),
    "curbcut.yaml": `version: 1\nsite: ${site.origin}\nsteps:\n  - axe\n  - report: ${JSON.stringify({ templates: [{ template, file }] })}`,
  })
  const { code, stderr } = await curbcut(["run"])
  expect([code, site.requests]).toEqual([1, []])
  expect(stderr).toContain("curbcut.yaml:5")
  expect(stderr).toContain(message)
})
