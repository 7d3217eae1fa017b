import { ancestryOf, attribute, matches, ownTextOf, read, renderedChildrenOf } from "../../../schemas/dom.ts"
import { floats, type Sight } from "./sight.ts"
import { CONTROL } from "./triggers.ts"

// What the use of a trigger has brought into sight.

export interface Change {
  /** Something has come into sight that is no tooltip, notice or icon. */
  readonly showsMore: boolean
  /** It is marked up as a menu, dialog or panel, or is an empty box that floats, or the trigger says that it is open. */
  readonly isWidget: boolean
  readonly hasControls: boolean
  /** It holds next to nothing, or says that it is loading or has failed. */
  readonly isWanting: boolean
  readonly isLoading: boolean
  /** It may be no more than a word about the click: "Saved", or "Try again". */
  readonly isMessage: boolean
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
const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]"
/** An empty container beside less text than this is taken for the place of the content. */
const SPARSE = 200
/** Shorter text, in no widget, may be a message. */
const MESSAGE = 60
const CONTAINER = "div, ul, ol, tbody, section, p"

export const CLOSER = /^(close|cancel|dismiss|[x×✕✖])( (dialog|modal|menu|window))?$/i

const lookOf = (element: Element): string => `${read(element, "localName")} ${ownTextOf(element)}`

/** What is in sight now and was not before. What has only been drawn anew, as a sorted list is, does not count. */
export function revealed(before: Sight, now: Sight): Set<Element> {
  const removed = new Set([...before.keys()].filter((each) => !read(each, "isConnected")).map(lookOf))
  const fresh = [...now.keys()].filter((element) => !before.has(element))
  return new Set(fresh.every((element) => removed.has(lookOf(element))) ? [] : fresh)
}

/** What has come into sight, less tooltips and notices, and the icon or label that a trigger swaps within itself. */
function partsOf(trigger: Element, fresh: ReadonlySet<Element>, now: Sight): Array<Element> {
  function isPassing(element: Element): boolean {
    const around = ancestryOf(element).filter((each) => fresh.has(each))
    if (around.some((each) => matches(each, WIDGET))) return false
    if (around.some((each) => matches(each, PASSING))) return true
    const isOwn = ancestryOf(element).includes(trigger) && matches(trigger, "button, a")
    if (isOwn && !around.some((each) => floatsIn(now, each))) return true
    const children = renderedChildrenOf(element).filter((child) => now.has(child))
    return ownTextOf(element) === "" && children.length > 0 && children.every((child) => matches(child, PASSING))
  }
  return [...fresh].filter((element) => !isPassing(element))
}

function floatsIn(sight: Sight, element: Element): boolean {
  const style = sight.get(element)?.style
  return style !== undefined && floats(style)
}

/** What a widget has around its content: a heading, or a way to close it. */
const isFrame = (element: Element): boolean =>
  matches(element, `${HEADING}, :is(${HEADING}) *`) ||
  CLOSER.test(attribute(element, "aria-label") ?? ownTextOf(element))

const isGap = (element: Element): boolean =>
  matches(element, `:is(${CONTAINER}):not(${PASSING}, [aria-live])`) &&
  renderedChildrenOf(element).length === 0 &&
  ownTextOf(element) === "" &&
  element.checkVisibility()

export function changeOf(trigger: Element, fresh: ReadonlySet<Element>, now: Sight): Change {
  const parts = partsOf(trigger, fresh, now)
  // The text that stands directly in a `details` is no new element.
  const details = matches(trigger, "[open] > summary") ? ancestryOf(trigger).slice(1, 2) : []
  const content = [...parts, ...details].filter(
    (each) => ownTextOf(each) !== "" || matches(each, `${CONTROL}, ${MEDIA}`),
  )
  const controls = content.filter((each) => matches(each, CONTROL))
  const isMarked = parts.some((part) => matches(part, WIDGET))
  const saysOpen = matches(trigger, "[aria-expanded=true], [aria-selected=true], [open] > summary")
  const isFloating = parts.some((part) => floatsIn(now, part))
  const isWidget = isMarked || saysOpen || (isFloating && content.length === 0)
  // As "Follow" gives way to "Unfollow".
  const isReplaced = !isWidget && !isFloating && !now.has(trigger) && controls.length === 1 && content.length <= 2

  const isLoading = parts.some((part) => matches(part, WAITING) || WAITING_TEXT.test(ownTextOf(part)))
  const hasFailed = content.some((each) => FAILURE_TEXT.test(ownTextOf(each)))
  const textLength = content.reduce((sum, each) => sum + ownTextOf(each).length, 0)
  const isSparse = textLength < SPARSE && controls.every(isFrame)
  const hasGap = parts.some((part) => renderedChildrenOf(part).some(isGap))
  return {
    showsMore: isMarked || (content.length > 0 && !isReplaced),
    isWidget,
    hasControls: controls.length > 0,
    isMessage:
      !isWidget && !isLoading && controls.length === 0 && !content.some(isFrame) && (hasFailed || textLength < MESSAGE),
    isLoading,
    isWanting: isLoading || hasFailed || content.every(isFrame) || (isSparse && hasGap),
  }
}
