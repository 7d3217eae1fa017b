import { isVisible, parentOf, queryAll } from "./dom.ts"
import type { PageScope } from "./frame.ts"

function isInFixedLayer({ window }: PageScope, element: Element | null): boolean {
  for (let at = element ?? undefined; at; at = parentOf(at)) {
    if (window.getComputedStyle(at).position === "fixed") return true
  }
  return false
}

/** `aria-modal` alone is not enough: many a cookie bar claims it and covers nothing. */
function coversPage(scope: PageScope, dialog: Element): boolean {
  const { window, document } = scope
  if (dialog.matches(":modal")) return true
  const hidden = ":is([inert], [aria-hidden=true])"
  const content = document.querySelector(`${hidden} :is(main, [role=main], h1), ${hidden}:is(main, [role=main])`)
  if (content && isVisible(content) && !content.contains(dialog)) return true
  const points = [0.1, 0.5, 0.9].map((part) =>
    document.elementFromPoint(window.innerWidth * part, window.innerHeight * part),
  )
  return dialog.matches("[aria-modal=true]") && points.every((element) => isInFixedLayer(scope, element))
}

/** The open dialogs that shut out the rest of a document. */
export function coveringDialogsIn(scope: PageScope): Array<Element> {
  const dialogs = queryAll(scope.document, "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]")
  return dialogs.filter((dialog) => isVisible(dialog) && coversPage(scope, dialog))
}
