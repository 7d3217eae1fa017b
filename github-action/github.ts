import { waitAskedBy } from "../schemas/retry-after.ts"
import { input, variable } from "./runner.ts"

const TIMEOUT_MS = 20_000
/** The most that GitHub gives. */
const PAGE_SIZE = 100

/** GitHub answered, but not with a success. */
export class Refused extends Error {
  readonly status: number
  /** In milliseconds. A rate limit names it, and comes as a 403 or a 429. */
  readonly retryAfter: number | undefined

  constructor({ status, headers }: Response) {
    super(`GitHub answered ${status}`)
    this.status = status
    this.retryAfter = waitAskedBy(headers.get("retry-after"))
  }
}

async function send<Answer>(method: string, url: string, body?: object): Promise<Answer> {
  const response = await fetch(url, {
    method,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${input("token")}`,
      "content-type": "application/json",
      "user-agent": "curbcut-action",
      "x-github-api-version": "2022-11-28",
    },
    ...(body && { body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
  if (!response.ok) throw new Refused(response)
  return (await response.json()) as Answer
}

/** `route` starts below the workflow's repository. */
export const request = <Answer>(method: string, route: string, body?: object): Promise<Answer> =>
  send(method, `${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${route}`, body)

export async function* itemsOf<Item>(route: string): AsyncGenerator<Item> {
  for (let page = 1; ; page++) {
    const items = await request<Array<Item>>("GET", `${route}?per_page=${PAGE_SIZE}&page=${page}`)
    yield* items
    if (items.length < PAGE_SIZE) return
  }
}

/** Whose token it is. The REST API tells that of a person's token alone. */
export async function ownLogin(): Promise<string> {
  type Answer = { readonly data?: { readonly viewer?: { readonly login: string } } }
  const { data } = await send<Answer>("POST", variable("GITHUB_GRAPHQL_URL"), { query: "{ viewer { login } }" })
  return data?.viewer?.login ?? "github-actions[bot]"
}
