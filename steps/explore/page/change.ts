import { ancestryOf, attribute, childrenOf, matches, ownTextOf, read } from "../../../schemas/dom.ts"
import { floats, type Sight } from "./sight.ts"
import { CONTROL } from "./triggers.ts"

// What the use of a trigger has brought into sight.

export interface Change {
  /** Something has come into sight that is no tooltip, notice or icon. */
  readonly showsMore: boolean
  /** It is marked up or placed as a menu, dialog or panel is, or the trigger says that it is open. */
  readonly isWidget: boolean
  readonly hasControls: boolean
  /** It holds no more than headings and a way to close it, or says that it is loading or has failed. */
  readonly isWanting: boolean
  readonly isLoading: boolean
  /** It holds an empty container. */
  readonly hasGap: boolean
  readonly textLength: number
}

const WIDGET =
  "dialog, [popover], details > *, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tabpanel]"
const PASSING =
  "[role=tooltip], [role=alert], [role=status], output, [class*=tooltip i], [class*=toast i], [class*=snackbar i]"
const MEDIA = "img, video, canvas, iframe"
const WAITING =
  "[aria-busy=true], progress, [role=progressbar], [class*=spinner i], [class*=skeleton i], [class*=loading i]"
const WAITING_TEXT = /^(loading|please wait)\b/i
const FAILURE_TEXT = /^(error|failed)\b|\b(could ?n.t|could not|unable to|failed to) (load|fetch)|went wrong/i
const CONTAINER = "div, ul, ol, tbody, section, p"

export const CLOSER = /^(close|cancel|dismiss|[x×✕✖])( (dialog|modal|menu|window))?$/i

const lookOf = (element: Element): string => `${read(element, "localName")} ${ownTextOf(element)}`

/** What is in sight now and was not before. What has only been drawn anew, as a sorted list is, does not count. */
export function revealed(before: Sight, now: Sight): Set<Element> {
  const removed = new Set([...before.keys()].filter((each) => !read(each, "isConnected")).map(lookOf))
  const fresh = [...now.keys()].filter((element) => !before.has(element))
  return new Set(fresh.every((element) => removed.has(lookOf(element))) ? [] : fresh)
}

export function changeOf(trigger: Element, fresh: ReadonlySet<Element>, now: Sight): Change {
  const freshAround = (element: Element): Array<Element> => ancestryOf(element).filter((each) => fresh.has(each))
  const floatsIn = (element: Element): boolean => {
    const style = now.get(element)?.style
    return style !== undefined && floats(style)
  }
  const isWithin = (element: Element, selector: string): boolean =>
    freshAround(element).some((each) => matches(each, selector))
  // A trigger may swap its own icon or label. A menu within it floats.
  const isTriggersOwn = (element: Element): boolean =>
    ancestryOf(element).includes(trigger) && matches(trigger, "button, a") && !freshAround(element).some(floatsIn)
  const parts = [...fresh].filter(
    (each) => (isWithin(each, WIDGET) || !isWithin(each, PASSING)) && !isTriggersOwn(each),
  )
  // The text that stands directly in a `details` is no new element.
  const details = matches(trigger, "[open] > summary") ? ancestryOf(trigger).slice(1, 2) : []
  const content = [...parts, ...details].filter(
    (part) => ownTextOf(part) !== "" || matches(part, `${CONTROL}, ${MEDIA}`),
  )

  const isFrame = (part: Element): boolean =>
    freshAround(part).some(
      (each) =>
        matches(each, "h1, h2, h3, h4, h5, h6, [role=heading]") ||
        CLOSER.test(attribute(each, "aria-label") ?? ownTextOf(each)),
    )
  const isEmpty = (element: Element): boolean =>
    matches(element, CONTAINER) && childrenOf(element).length === 0 && ownTextOf(element) === ""
  const isLoading = parts.some((part) => matches(part, WAITING) || WAITING_TEXT.test(ownTextOf(part)))
  const isMarked = parts.some((part) => matches(part, WIDGET))
  return {
    showsMore: content.length > 0 || isMarked,
    isWidget:
      isMarked ||
      parts.some(floatsIn) ||
      matches(trigger, "[aria-expanded=true], [aria-selected=true], [open] > summary"),
    hasControls: content.some((part) => matches(part, CONTROL)),
    isLoading,
    isWanting: isLoading || content.every(isFrame) || content.some((part) => FAILURE_TEXT.test(ownTextOf(part))),
    hasGap: parts.some((part) =>
      childrenOf(part).some(
        (child) => isEmpty(child) && child.checkVisibility() && !matches(child, `${PASSING}, [aria-live]`),
      ),
    ),
    textLength: content.reduce((sum, part) => sum + ownTextOf(part).length, 0),
  }
}
