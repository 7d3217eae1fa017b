import type { Page } from "playwright"
import type { OptionsOf } from "../schemas/options.ts"
import type { Action } from "../schemas/step.ts"

const items = (description: string) => ({ type: "object", minProperties: 1, description }) as const

const options = {
  type: "object",
  properties: {
    local: items("Items of `localStorage`, by key. What is not text is stored as JSON, and `null` removes an item."),
    session: items("Items of `sessionStorage`, likewise."),
    cookies: items("Cookies for the whole site, by name, likewise."),
  },
  minProperties: 1,
  additionalProperties: false,
} as const

type Entries = Array<[name: string, value: string | null]>

const entriesOf = (given: object = {}): Entries =>
  Object.entries(given).map(([name, value]: [string, unknown]) => [
    name,
    typeof value === "string" || value === null ? value : JSON.stringify(value),
  ])

/** Runs in the page. */
function store({ local, session }: { local: Entries; session: Entries }): void {
  for (const [storage, entries] of [
    [localStorage, local],
    [sessionStorage, session],
  ] as const) {
    for (const [name, value] of entries) {
      if (value === null) storage.removeItem(name)
      else storage.setItem(name, value)
    }
  }
}

async function setCookies(page: Page, origin: string, cookies: Entries): Promise<void> {
  for (const [name, value] of cookies) {
    const cookie = { name, value: value ?? "", url: origin, expires: value === null ? 1 : -1 }
    await page
      .context()
      .addCookies([cookie])
      .catch(() => {
        throw new Error(`the browser refuses the cookie "${name}". A cookie holds no semicolon, and at most 4 KB`)
      })
  }
}

const storage: Action<OptionsOf<typeof options>> = {
  name: "storage",
  description:
    "Stores items and cookies. At the head of a list they are in place before the page starts; later, it reloads the page.",
  options,
  secrets: ["local", "session", "cookies"],
  async run({ local, session, cookies }, { page, site }) {
    const shown = new URL(page.url())
    // A blank tab has the site's origin.
    const isBlank = shown.href === "about:blank"
    await page.evaluate(store, { local: entriesOf(local), session: entriesOf(session) })
    await setCookies(page, (isBlank ? site : shown).origin, entriesOf(cookies))
    if (isBlank) return
    // A true reload would send a form again, but going to the same address with a `#` in it loads nothing.
    const until = { waitUntil: "domcontentloaded" } as const
    await (shown.href.includes("#") ? page.reload(until) : page.goto(shown.href, until))
  },
}

export default storage
