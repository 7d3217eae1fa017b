import fs from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { itemsOf, ownLogin, Refused, request } from "./github.ts"
import { annotate, input, variable } from "./runner.ts"

const MOST_TRIES = 3
const PAUSE_MS = 1000
const LONGEST_WAIT_MS = 60_000

interface Event {
  readonly pull_request?: { readonly number: number; readonly head?: { readonly sha: string } }
  readonly deployment?: { readonly sha: string }
}

interface PullRequest {
  readonly number: number
  readonly state: string
  readonly head: { readonly sha: string }
}

interface Comment {
  readonly id: number
  readonly body?: string
  readonly user: { readonly login: string } | null
}

const readEvent = (): Event => JSON.parse(fs.readFileSync(variable("GITHUB_EVENT_PATH"), "utf8")) as Event

export function auditedCommit(): string {
  const { pull_request: pull, deployment } = readEvent()
  return pull?.head?.sha ?? deployment?.sha ?? variable("GITHUB_SHA")
}

/** A deployment names only its commit. One that is no longer the head has nothing to say of the pull request. */
async function pullRequest(): Promise<number | undefined> {
  const { pull_request: pull, deployment } = readEvent()
  if (pull || !deployment) return pull?.number
  for await (const { number, state, head } of itemsOf<PullRequest>(`commits/${deployment.sha}/pulls`)) {
    if (state === "open" && head.sha === deployment.sha) return number
  }
  return undefined
}

async function write(text: string): Promise<void> {
  const number = await pullRequest()
  if (number === undefined) return
  const marker = `<!-- curbcut: ${input("name")} -->`
  const content = { body: `${marker}\n${text}` }
  // Anyone can write the marker, so the author counts too.
  const login = await ownLogin()
  for await (const { id, body, user } of itemsOf<Comment>(`issues/${number}/comments`)) {
    if (user?.login === login && body?.startsWith(marker)) return request("PATCH", `issues/comments/${id}`, content)
  }
  return request("POST", `issues/${number}/comments`, content)
}

/** In milliseconds, or none if another try is of no use. */
function waitAfter(error: unknown, tries: number): number | undefined {
  if (tries >= MOST_TRIES) return undefined
  if (!(error instanceof Refused)) return tries * PAUSE_MS
  if (error.retryAfter !== undefined) return error.retryAfter <= LONGEST_WAIT_MS ? error.retryAfter : undefined
  return error.status >= 500 ? tries * PAUSE_MS : undefined
}

/** Never fails. Each try looks for the comment anew, so one that was made in spite of an error is not made twice. */
export async function keepComment(text: string, tries = 1): Promise<void> {
  try {
    await write(text)
  } catch (error) {
    const wait = waitAfter(error, tries)
    if (wait !== undefined) return sleep(wait).then(() => keepComment(text, tries + 1))
    const isDenied = error instanceof Refused && error.status === 403 && error.retryAfter === undefined
    const advice = isDenied ? ' It needs "pull-requests: write", which a run for a fork never has.' : ""
    const message = `The comment was not written: ${(error as Error).message}.${advice} The job's summary has the same text.`
    annotate(isDenied ? "notice" : "warning", message, { title: "Curbcut" })
  }
}
