import { createHash } from "node:crypto"
import type { StepContext } from "../../schemas/step.ts"
import type { MessageContext } from "../../schemas/step/output.ts"
import { changesSince, isAnyIn, NOTHING_TOLD, type Told } from "./changes.ts"
import { messageOf } from "./message.ts"
import { headersOf } from "./signature.ts"
import { forSlack } from "./slack.ts"

export interface Webhook {
  readonly url: URL
  readonly format: "json" | "slack"
  readonly secret?: string
  readonly link?: string
}

export async function sendChanges(
  { url, format, secret, link }: Webhook,
  context: MessageContext & StepContext,
): Promise<void> {
  const { results, post, memory, signal } = context
  const told = memory(JSON.stringify([url.href, format]))
  const { changes, next } = changesSince((told.recall() as Told | undefined) ?? NOTHING_TOLD, results)
  if (isAnyIn(changes)) {
    const message = messageOf(changes, results, link)
    const body = JSON.stringify(format === "slack" ? forSlack(message) : message)
    // A run that is killed after it has posted posts the same again when it is resumed.
    const id = createHash("sha256").update(body).digest("hex").slice(0, 32)
    await post({ url, body, headers: () => headersOf(id, body, secret) }, signal).catch((cause: Error) => {
      const advice = "Check its address. The next run will send these changes again."
      throw new Error(`The webhook did not take the message: ${cause.message}. ${advice}`, { cause })
    })
  }
  // Only now, so that a message which was lost is part of the next one.
  await told.keep(next)
}
