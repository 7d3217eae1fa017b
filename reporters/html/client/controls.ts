import { required } from "./dom.ts"

const SAYS_COPIED_FOR = 2000

async function copy(button: HTMLElement): Promise<void> {
  const code = required("code", button.parentElement as HTMLElement)
  try {
    await navigator.clipboard.writeText(`${code.textContent}\n`)
    button.textContent = "Copied"
  } catch {
    // A report served over plain http has no clipboard.
    getSelection()?.selectAllChildren(code)
    button.textContent = "Selected"
  }
  setTimeout(() => (button.textContent = "Copy"), SAYS_COPIED_FOR)
}

/** The buttons that copy a recipe's steps and enlarge a screenshot, wherever and whenever they are drawn. */
export function enableControls(): void {
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button")
    if (button?.matches(".copy")) void copy(button)
    if (button?.matches(".frame")) button.ariaPressed = String(button.ariaPressed !== "true")
  })
}
