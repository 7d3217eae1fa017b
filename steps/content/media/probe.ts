import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { whileToggled } from "../text/click.ts"
import { hear, type Heard } from "./sound.ts"

// Runs in the page. What a player has not loaded is loaded into a copy that is never attached, so the page stays as it is.

/** In milliseconds, for each of: the file's head, its sound, and a track. */
const TIMEOUT = 5000

export interface Recording {
  /** With its media fragment. Empty where there is nothing to play. */
  readonly address: string
  /** In seconds. Absent if the file did not load, or is live. */
  readonly duration?: number
  readonly isLive: boolean
  readonly hasAudioTrack?: boolean
  readonly heard?: Heard
  readonly hasAutoplay: boolean
  readonly loops: boolean
  /** The ranges that it has played, where it has come to a stop before its end. */
  readonly stopped?: Array<[number, number]>
  /** The caption and subtitle tracks. */
  readonly tracks: Array<{ readonly name: string; readonly state: "works" | "broken" | "empty" | "unknown" }>
}

type Media = HTMLMediaElement & { readonly webkitAudioDecodedByteCount: number; captureStream(): MediaStream }

/** Gives the type of the first event, or nothing after the time-out. */
function firstOf({ window }: PageScope, events: ReadonlyArray<[EventTarget, string]>): Promise<string | undefined> {
  return new Promise((resolve) => {
    for (const [target, type] of events) target.addEventListener(type, () => resolve(type), { once: true })
    window.setTimeout(resolve, TIMEOUT)
  })
}

function blankLike({ document }: PageScope, media: Media): Media {
  const copy = document.createElement("video")
  return Object.assign(copy, { muted: true, preload: "auto", crossOrigin: media.crossOrigin }) as unknown as Media
}

async function loaded(scope: PageScope, media: Media): Promise<Media> {
  const sources = [...media.querySelectorAll("source")]
  const hasFailed = media.error !== null || media.networkState === media.NETWORK_NO_SOURCE
  const isKnown = media.readyState >= media.HAVE_CURRENT_DATA && media.webkitAudioDecodedByteCount > 0
  if (isKnown || hasFailed || (!media.src && sources.length === 0)) return media
  const copy = blankLike(scope, media)
  if (media.src) copy.src = media.src
  else
    copy.append(...sources.map(({ src, type }) => Object.assign(scope.document.createElement("source"), { src, type })))
  await firstOf(scope, [
    [copy, "loadeddata"],
    [copy, "error"],
    [copy.lastChild ?? copy, "error"],
  ])
  return copy
}

/** The count of decoded bytes lags, so zero proves nothing. A file on another origin cannot be captured. */
function hasAudioTrackIn(file: Media): boolean | undefined {
  if (file.webkitAudioDecodedByteCount > 0) return true
  try {
    const tracks = file.captureStream().getTracks()
    for (const track of tracks) track.stop()
    return tracks.length > 0 ? tracks.some(({ kind }) => kind === "audio") : undefined
  } catch {
    return undefined
  }
}

async function stateOf(
  scope: PageScope,
  media: Media,
  track: HTMLTrackElement,
): Promise<Recording["tracks"][number]["state"]> {
  if (track.track.cues?.length) return "works"
  // A script may fill it later.
  if (track.src === "") return "unknown"
  const copy = Object.assign(scope.document.createElement("track"), { kind: "captions", src: track.src })
  blankLike(scope, media).append(copy)
  copy.track.mode = "hidden"
  const event = await firstOf(scope, [
    [copy, "load"],
    [copy, "error"],
  ])
  if (event !== "load") return event ? "broken" : "unknown"
  return [...(copy.track.cues ?? [])].some((cue) => (cue as VTTCue).text.trim() !== "") ? "works" : "empty"
}

async function tracksOf(scope: PageScope, media: Media): Promise<Recording["tracks"]> {
  const isCaptions = ({ kind }: { kind: string }): boolean => kind === "captions" || kind === "subtitles"
  const elements = [...media.querySelectorAll("track")].filter(isCaptions)
  const others = [...media.textTracks].filter(
    (each) => isCaptions(each) && !elements.some(({ track }) => track === each),
  )
  const checked = elements.map(async (track) => ({
    name: track.getAttribute("src") ?? "",
    state: await stateOf(scope, media, track),
  }))
  return [...(await Promise.all(checked)), ...others.map(({ label }) => ({ name: label, state: "unknown" as const }))]
}

function stoppedOf({ paused, ended, played, readyState, HAVE_ENOUGH_DATA }: Media): Recording["stopped"] {
  const isWaiting = played.length === 0 && readyState < HAVE_ENOUGH_DATA
  if (!paused || ended || isWaiting) return undefined
  return Array.from({ length: played.length }, (_, index) => [played.start(index), played.end(index)])
}

export async function probe(scope: PageScope, ref: ElementRef): Promise<Recording> {
  const media = scope.element(ref) as Media
  const [file, tracks] = await Promise.all([loaded(scope, media), tracksOf(scope, media)])
  const hasLoaded = file.readyState >= file.HAVE_CURRENT_DATA
  const duration = hasLoaded && Number.isFinite(file.duration) ? file.duration : undefined
  const hasAudioTrack = hasLoaded ? hasAudioTrackIn(file) : undefined
  const address = file.currentSrc || media.src || (media.querySelector("source")?.src ?? "")
  const isLive = [media.duration, file.duration].includes(Infinity) || media.srcObject !== null
  if (file !== media) {
    file.removeAttribute("src")
    file.replaceChildren()
    file.load()
  }
  const heard = hasAudioTrack && duration !== undefined ? await hear(scope, address, duration, TIMEOUT) : undefined
  const { autoplay: hasAutoplay, loop: loops } = media
  return { address, duration, isLive, hasAudioTrack, heard, hasAutoplay, loops, stopped: stoppedOf(media), tracks }
}

/** Whether a click on one of the controls pauses or mutes the player. */
export async function isStoppedBy(
  scope: PageScope,
  trial: { media: ElementRef; controls: Array<ElementRef> },
): Promise<boolean> {
  const media = scope.element(trial.media) as Media
  const isSilent = (): boolean => (media.paused && !media.ended) || media.muted || media.volume === 0
  for (const control of trial.controls) {
    // A short clip may have ended by now. The promise of `play` need never settle, and `paused` changes at once.
    if (media.paused) media.play().catch(() => {})
    if (!isSilent() && (await whileToggled(scope, scope.element(control), isSilent))) return true
  }
  return false
}
