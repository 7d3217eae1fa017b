import { gunzipSync, gzipSync } from "node:zlib"
import type { View } from "./results.ts"

// A run whose transcripts are too many for results.json keeps the rest in files of their own.

export type Transcribed = Pick<View, "transcript" | "outline">

export const packTranscript = ({ transcript, outline }: Transcribed): Uint8Array =>
  gzipSync(JSON.stringify({ transcript, outline }))

/** A view's transcript and outline, wherever they are kept. */
export function transcribedOf(view: View, evidence: (file: string) => Uint8Array | undefined): Transcribed {
  const packed = view.transcriptFile === undefined ? undefined : evidence(view.transcriptFile)
  return packed ? (JSON.parse(gunzipSync(packed).toString()) as Transcribed) : view
}
