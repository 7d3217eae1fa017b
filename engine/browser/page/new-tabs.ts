import { HELD_BACK, type PageScope } from "../../../schemas/frame.ts"

const asking = new WeakSet<Document>()

export function watch({ window, document }: PageScope): void {
  window.addEventListener(HELD_BACK, (event) => (event as CustomEvent).detail === "tab" && asking.add(document))
}

export const hasAsked = ({ document }: PageScope): boolean => asking.has(document)
