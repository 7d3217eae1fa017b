import { shouldIgnoreChildren } from "virtual-screen-reader:inner"
import { Reading } from "../../../../steps/screen-reader/page/reading.ts"

const scope = {
  window: globalThis,
  document: globalThis.document,
  internals: () => undefined,
  handlers: () => ({ click: globalThis.clickable ?? new Set() }),
}

/** Stands in for the engine's record of click handlers. It must run before the page's scripts. */
export function trackClicks() {
  globalThis.clickable = new Set()
  EventTarget.prototype.addEventListener = new Proxy(Reflect.get(EventTarget.prototype, "addEventListener"), {
    apply(listen, target, parameters) {
      if (parameters[0] === "click") globalThis.clickable.add(target)
      return Reflect.apply(listen, target, parameters)
    },
  })
}

export const phrases = () => new Reading(scope).spoken.map(({ phrase }) => phrase.text)

/** What the transcript is made of. Text that is spoken as its element's name still counts as text. */
export function items() {
  return new Reading(scope).spoken.flatMap(({ phrase, branch }) => {
    const { role, accessibleName: name, node } = branch
    if (phrase.isEnd) return []
    if (node.nodeType === 3) return [{ role: "text", name }]
    return [{ role, name }, ...(shouldIgnoreChildren(branch) ? [{ role: "text", name }] : [])]
  })
}
