import { definePlugin } from "curbcut"

export default definePlugin({
  apiVersion: 1,
  steps: [
    {
      name: "short-headings",
      kind: "check",
      version: 1,
      description: "Headings are short enough to skim in a screen reader's list.",
      options: {
        type: "object",
        properties: { maxWords: { type: "integer", minimum: 1, default: 8 } },
        additionalProperties: false,
      },
      async run({ maxWords }, { frame }) {
        const headings = await frame.evaluate(({ document, ref }) =>
          [...document.querySelectorAll("h1, h2, h3, h4, h5, h6")].map((heading) => ({
            element: ref(heading),
            words: heading.textContent.match(/\S+/g)?.length ?? 0,
          })),
        )
        return {
          findings: headings
            .filter(({ words }) => words > maxWords)
            .map(({ element, words }) => ({
              rule: "heading-length",
              impact: "minor",
              message: `The heading has ${words} words. The house style allows ${maxWords}.`,
              element,
            })),
        }
      },
    },
  ],
})
