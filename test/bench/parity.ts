import { setTimeout as sleep } from "node:timers/promises"
import { chromium, type Page } from "playwright"

/** That of Curbcut's `desktop`. */
export const VIEWPORT = { width: 1280, height: 800 } as const

/** How often a page is looked at for elements that are missing, and after what pause in milliseconds. */
const LOOKS = { most: 20, pause: 200 }

/** A finding of either side. */
export interface Sighting {
  readonly url: string
  readonly rule: string
  readonly kind: "violation" | "review"
  /** Selectors. Each but the last leads into a frame or a shadow root. */
  readonly path: ReadonlyArray<string>
}

interface Resolved extends Sighting {
  /** The elements that its path matches, each by a number that holds for one load of the page. */
  readonly elements: ReadonlyArray<number>
}

/** Runs in the page. */
function resolve(sides: ReadonlyArray<ReadonlyArray<Sighting>>): Array<Array<Resolved>> {
  const numbers = new Map<Element, number>()
  function numberOf(element: Element): number {
    if (!numbers.has(element)) numbers.set(element, numbers.size)
    return numbers.get(element)!
  }
  function find(root: ParentNode | null, [selector, ...rest]: ReadonlyArray<string>): Array<Element> {
    const matches = [...(root?.querySelectorAll(selector!) ?? [])]
    if (rest.length === 0) return matches
    return matches.flatMap((each) => find(each.shadowRoot ?? (each as HTMLIFrameElement).contentDocument, rest))
  }
  return sides.map((side) => side.map((each) => ({ ...each, elements: find(document, each.path).map(numberOf) })))
}

/** A page's script may draw it after it has loaded. */
async function resolveOnceDrawn(page: Page, sides: Array<Array<Sighting>>): Promise<Array<Array<Resolved>>> {
  for (let looks = 1; ; looks++) {
    const resolved = await page.evaluate(resolve, sides)
    if (looks === LOOKS.most || resolved.flat().every(({ elements }) => elements.length > 0)) return resolved
    await sleep(LOOKS.pause)
  }
}

const describe = ({ url, kind, rule, path }: Sighting): string => `${url}: ${kind} ${rule} on ${path.join(" >>> ")}`
const keyOf = ({ kind, rule }: Sighting, element: number): string => `${kind} ${rule} ${element}`

/** Pairs the findings of one page, and describes those that are left over. */
function unpaired(ours: ReadonlyArray<Resolved>, theirs: ReadonlyArray<Resolved>): Array<string> {
  const unclear = ours.filter(({ elements }) => elements.length !== 1)
  const clear = ours.filter(({ elements }) => elements.length === 1)
  const waiting = Map.groupBy(clear, (each) => keyOf(each, each.elements[0]!))
  const missed: Array<Resolved> = []
  // axe's selector may match several elements, and then stands for any one of them. The exact ones choose first.
  for (const each of theirs.toSorted((a, b) => a.elements.length - b.elements.length)) {
    const partners = each.elements.map((element) => waiting.get(keyOf(each, element))).find((found) => found?.length)
    if (partners) partners.pop()
    else missed.push(each)
  }
  return [
    ...unclear.map((each) => `${describe(each)}: Curbcut's selector matches ${each.elements.length} elements.`),
    ...[...waiting.values()].flat().map((each) => `${describe(each)}: only Curbcut found it.`),
    ...missed.map((each) => `${describe(each)}: only the peer found it.`),
  ]
}

/** Where Curbcut's findings and the peer's differ, by page, rule, kind and element. It loads each page afresh. */
export async function differences(
  ours: ReadonlyArray<Sighting>,
  theirs: ReadonlyArray<Sighting>,
  executablePath: string,
): Promise<Array<string>> {
  const browser = await chromium.launch({ executablePath })
  try {
    const page = await browser.newPage({ viewport: VIEWPORT })
    const found: Array<Array<string>> = []
    for (const url of new Set([...ours, ...theirs].map((each) => each.url))) {
      // An address that differs from the last by its fragment alone would load nothing.
      await page.goto("about:blank")
      await page.goto(url)
      const onPage = [ours, theirs].map((side) => side.filter((each) => each.url === url))
      const [ourElements = [], theirElements = []] = await resolveOnceDrawn(page, onPage)
      found.push(unpaired(ourElements, theirElements))
    }
    return found.flat()
  } finally {
    await browser.close()
  }
}
