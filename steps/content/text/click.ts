import type { PageScope } from "../../../schemas/frame.ts"

/** In milliseconds: time for a transition or a fade to end. */
const EFFECT = 400

const cancel = (event: Event): void => event.preventDefault()

/** Clicks a control that toggles, looks at the page, and clicks it again to put things back. */
export async function whileToggled<Seen>({ window }: PageScope, control: Element, look: () => Seen): Promise<Seen> {
  async function click(): Promise<void> {
    // A link to "#" would scroll the page and change its address.
    window.addEventListener("click", cancel)
    ;(control as HTMLElement).click()
    window.removeEventListener("click", cancel)
    await new Promise((resolve) => window.setTimeout(resolve, EFFECT))
  }
  await click()
  const seen = look()
  await click()
  return seen
}
