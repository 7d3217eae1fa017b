// Imports that `scripts/embed.ts` resolves at build time.

/** A module bundled into one expression, to be evaluated in a page. */
declare module "*?script" {
  const source: string
  export default source
}

/** A precompiled template, for `Handlebars.template`. */
declare module "*?template" {
  const specification: TemplateSpecification
  export default specification
}

declare module "*?text" {
  const text: string
  export default text
}
