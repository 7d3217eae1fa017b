import type { Recording } from "./probe.ts"

/** Whether a recording has sound that is not only silence. Undefined where that could not be found out. */
export function hasSound({ hasAudioTrack, heard }: Recording): boolean | undefined {
  if (hasAudioTrack === false) return false
  if (heard && heard.loud.length > 0) return true
  return heard?.isWhole ? false : undefined
}

const secondsIn = (clock: string): number => clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0)

/** The part of a file that its address asks for: https://www.w3.org/TR/media-frags/#naming-time */
export function fragmentOf(address: string): [number, number] {
  const times = new URLSearchParams(URL.parse(address)?.hash.slice(1)).getAll("t").at(-1) ?? ""
  const [, from = "", to] = /^(?:npt:)?([\d:.]*)(?:,([\d:.]+))?$/.exec(times) ?? []
  const [start, end] = [secondsIn(from), to === undefined ? Infinity : secondsIn(to)]
  return start < end ? [start, end] : [0, Infinity]
}

/** For how many seconds a player that starts by itself makes sound, at least and at most. */
export function outputOf(recording: Recording): { least: number; most: number } {
  const { address, duration = Infinity, heard, stopped } = recording
  if (hasSound(recording) === false) return { least: 0, most: 0 }
  const [first, last] = fragmentOf(address)
  // A player overshoots the end of a fragment by an amount that varies.
  const ranges = (stopped ?? [[first, last]]).map(([start, end]) => [start, Math.min(end, last, duration)] as const)
  const within = (from: number, to: number): number =>
    ranges.reduce((sum, [start, end]) => sum + Math.max(0, Math.min(end, to) - Math.max(start, from)), 0)
  const least = heard?.loud.reduce((sum, start) => sum + within(start, start + heard.window), 0) ?? 0
  return { least, most: heard?.isWhole ? least : within(0, Infinity) }
}
