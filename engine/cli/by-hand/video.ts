import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs/promises"
import path from "node:path"
import { text } from "node:stream/consumers"
import { pipeline } from "node:stream/promises"
import type { PageScript } from "../../../schemas/frame.ts"
import type { Spoken } from "../../../schemas/reader.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import captionSource from "../../browser/page/caption.ts?script"
import type * as Caption from "../../browser/page/caption.ts"
import { capture } from "../../visit/picture.ts"
import type { Seat } from "../../visit/seat.ts"
import { boxInView } from "./screenshot.ts"

const captioning: PageScript<typeof Caption> = { source: captionSource }

const FORMATS = [".mp4", ".webm"]
const FRAMES_A_SECOND = 2
/** A caption stays for as long as it takes to read, within these bounds. */
const SECONDS = { least: 1, most: 5, perCharacter: 1 / 20 }
const MOST_PHRASES = 1000

/** Throws if no video of that name can be made here. */
export function checkVideo(file: string): void {
  if (!FORMATS.includes(path.extname(file).toLowerCase()))
    throw new Error(`${file} cannot be a video. Give a name that ends in ${FORMATS.join(" or ")}.`)
  if (spawnSync("ffmpeg", ["-version"]).status !== 0)
    throw new Error(
      '--record needs ffmpeg on the PATH. Install it, as with "apt-get install ffmpeg" or "brew install ffmpeg".',
    )
}

async function* framesOf(seat: Seat, phrases: ReadonlyArray<Spoken>): AsyncGenerator<Buffer> {
  const screenWidth = seat.tab.screen.viewport.width
  for (const { text: phrase, element } of phrases) {
    if (!element) continue
    const caption = oneLine(seat.tab.secrets.redact(phrase))
    const frame = await seat.within(async () => {
      const box = await boxInView(seat, element)
      const picture = Buffer.from(await capture(seat.tab)).toString("base64")
      return Buffer.from(await seat.frame.call(captioning, "draw", { picture, screenWidth, box, caption }), "base64")
    })
    const seconds = Math.min(Math.max(caption.length * SECONDS.perCharacter, SECONDS.least), SECONDS.most)
    for (let shown = 0; shown < seconds * FRAMES_A_SECOND; shown++) yield frame
  }
}

/** Shows each phrase in turn, with a box on its element. `file` decides the format, and `folder` is for scratch. */
export async function videoOf(
  seat: Seat,
  all: ReadonlyArray<Spoken>,
  file: string,
  folder: string,
): Promise<Uint8Array> {
  // Going back to an element for its end would only make the picture jump.
  const phrases = all.filter(({ isEnd }) => !isEnd)
  if (phrases.length === 0) throw new Error("There is no phrase to show, so no video was made.")
  if (phrases.length > MOST_PHRASES) {
    throw new Error(
      `A video shows at most ${MOST_PHRASES} phrases, and this would have ${phrases.length}. Choose fewer with --max, --summary or --find.`,
    )
  }
  const scratch = path.join(folder, `video${path.extname(file).toLowerCase()}`)
  const input = ["-f", "image2pipe", "-c:v", "mjpeg", "-framerate", String(FRAMES_A_SECOND), "-i", "-"]
  // Players expect the limited range, which a JPEG does not have.
  const output = ["-vf", "scale=out_range=tv", "-pix_fmt", "yuv420p", scratch]
  const ffmpeg = spawn("ffmpeg", ["-y", "-loglevel", "error", ...input, ...output], { signal: seat.signal })
  const [fed, complaint] = await Promise.allSettled([
    pipeline(framesOf(seat, phrases), ffmpeg.stdin),
    text(ffmpeg.stderr),
    once(ffmpeg, "close"),
  ])
  if (fed.status === "rejected" && !String(fed.reason).match(/EPIPE|Premature close/)) throw fed.reason
  if (ffmpeg.exitCode !== 0)
    throw new Error(
      `ffmpeg could not make the video: ${complaint.status === "fulfilled" ? complaint.value.trim() : ""}`,
    )
  return fs.readFile(scratch)
}
