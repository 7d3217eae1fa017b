/** An element that the templates are known to hold. */
export function required<Found extends HTMLElement = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Found {
  const element = root.querySelector<Found>(selector)
  if (!element) throw new Error(`The report has no ${selector}.`)
  return element
}

/** Only for what a template wrote, in which a page's text is escaped. */
export function elementFrom(markup: string): HTMLElement {
  const template = document.createElement("template")
  template.innerHTML = markup
  return template.content.firstElementChild as HTMLElement
}
