import type { PageScope } from "../../../schemas/frame.ts"

// Runs in the page. Many silent videos have an audio track, so only the samples tell whether there is sound.

const MOST_BYTES = 4 * 2 ** 20
/** In seconds. Decoded sound takes much memory, so of a longer file only a share is read. */
const MOST_SECONDS = 90
const SAMPLE_RATE = 8000
/** In seconds. Pauses between words are shorter, and count as sound. */
const WINDOW = 0.5
/** A peak below -60 dB is silence. */
const QUIET = 0.001

export interface Heard {
  /** The start of each window that has sound, in seconds. */
  readonly loud: Array<number>
  readonly window: number
  /** Nothing of the file was left unread. */
  readonly isWhole: boolean
}

async function startOf(response: Response, duration: number): Promise<{ parts: Array<BlobPart>; isWhole: boolean }> {
  const length = Number(response.headers.get("content-length")) || MOST_BYTES
  const limit = duration <= MOST_SECONDS ? MOST_BYTES : Math.min(MOST_BYTES, (length * MOST_SECONDS) / duration)
  const parts: Array<BlobPart> = []
  let left = Math.ceil(limit)
  for await (const chunk of response.body ?? []) {
    parts.push(chunk.slice(0, left))
    left -= chunk.length
    if (left < 0) return { parts, isWhole: false }
  }
  return { parts, isWhole: true }
}

function loudIn(sound: AudioBuffer): Array<number> {
  const channels = Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel))
  const size = WINDOW * SAMPLE_RATE
  const starts = Array.from({ length: Math.ceil(sound.length / size) }, (_, index) => index * size)
  const isLoud = (start: number): boolean =>
    channels.some((samples) => samples.subarray(start, start + size).some((sample) => Math.abs(sample) > QUIET))
  return starts.filter(isLoud).map((start) => start / SAMPLE_RATE)
}

/** Gives nothing where the page may not read the file, as on another origin, or the browser cannot decode it. */
export async function hear(
  { window }: PageScope,
  address: string,
  duration: number,
  timeout: number,
): Promise<Heard | undefined> {
  try {
    const response = await window.fetch(address, { signal: window.AbortSignal.timeout(timeout) })
    const { parts, isWhole } = await startOf(response, duration)
    const bytes = await new window.Blob(parts).arrayBuffer()
    const sound = await new window.OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes)
    return { loud: loudIn(sound), window: WINDOW, isWhole }
  } catch {
    return undefined
  }
}
