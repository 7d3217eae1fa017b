import type * as OTPAuth from "otpauth"
import type { Locator, Page } from "playwright"
import { scrollPage, type Direction } from "../../../schemas/scrolling.ts"
import {
  describeTarget,
  locate,
  wordsPattern,
  type LocateOptions,
  type Target,
  type TargetMap,
} from "../../../schemas/target.ts"

// A recipe's built-in actions in plain Playwright, since a generated test runs without Curbcut.

export interface Tab {
  readonly page: Page
  readonly site: URL
  readonly settle: () => Promise<void>
  readonly otpauth?: typeof OTPAuth | undefined
}

/** In milliseconds. */
export const TIMEOUT = 5000

export async function until<A>(page: Page, ask: () => Promise<A | false>, otherwise: string): Promise<A> {
  for (const deadline = Date.now() + TIMEOUT; Date.now() < deadline; await page.waitForTimeout(100)) {
    const answer = await ask()
    if (answer) return answer
  }
  throw new Error(otherwise)
}

export async function first(page: Page, target: Target, options?: LocateOptions): Promise<Locator | false> {
  const all = await locate(page, target, options)
  return (await all.count()) > 0 && all.first()
}

function find(page: Page, targets: ReadonlyArray<Target>, kind?: string): Promise<Locator> {
  const any = async (): Promise<Locator | false> =>
    (await Promise.all(targets.map((target) => first(page, target, { kind })))).find(Boolean) ?? false
  return until(page, any, `The page does not show ${targets.map(describeTarget).join(" or ")}.`)
}

/** A styled checkbox or radio button lies under its label. */
async function activate(element: Locator): Promise<void> {
  const { isTouch, isBox } = await element.evaluate((own) => ({
    isTouch: matchMedia("(pointer: coarse)").matches,
    isBox: own.matches("input[type=checkbox], input[type=radio]"),
  }))
  if (isBox) return element.evaluate((own: HTMLElement) => own.click())
  await (isTouch ? element.tap() : element.click())
}

/** Joined as text: resolved against the site, a path that starts with `//` would name another host. */
export const urlOf = (address: string, site: URL): URL =>
  new URL(address.startsWith("/") ? site.origin + address : address, site)

function codeOf(key: string, { TOTP, URI }: typeof OTPAuth): string {
  return (/^otpauth:/i.test(key) ? URI.parse(key) : new TOTP({ secret: key.replace(/[\s-]/g, "") })).generate()
}

type Value = string | number
type Items = Readonly<Record<string, unknown>>

const entriesOf = (items: Items = {}): Array<[string, string | null]> =>
  Object.entries(items).map(([name, value]) => [
    name,
    typeof value === "string" || value === null ? value : JSON.stringify(value),
  ])

interface Wait extends TargetMap {
  readonly for?: string
  readonly gone?: Target
  readonly text?: string
  readonly url?: string
}

export const ACTIONS = {
  async goto({ page, site }: Tab, { url }: { url: string }): Promise<void> {
    await page.goto(urlOf(url, site).href, { waitUntil: "domcontentloaded" })
  },

  async back({ page }: Tab): Promise<void> {
    await page.goBack({ waitUntil: "domcontentloaded" })
  },

  scroll: ({ page }: Tab, { to }: { to: Direction }): Promise<void> => scrollPage(page, to),

  async click({ page }: Tab, { confirm, ...target }: TargetMap & { confirm?: boolean }): Promise<void> {
    if (confirm) page.once("dialog", (dialog) => void dialog.accept())
    await activate(await find(page, [target]))
  },

  async hover({ page }: Tab, target: TargetMap): Promise<void> {
    await (await find(page, [target])).hover()
  },

  async open(
    { page }: Tab,
    options: Omit<TargetMap, "selector"> & { selector?: string | Array<string>; target?: Target },
  ): Promise<void> {
    const { selector, target, ...named } = options
    const trigger = await find(page, selector === undefined ? [named] : [selector].flat())
    const isOpen = await trigger.evaluate((own) =>
      own.matches("[aria-expanded=true], [role=tab][aria-selected=true], details[open] > summary"),
    )
    if (!isOpen) await activate(trigger)
    if (target) await find(page, [target])
  },

  async type(
    { page, otpauth }: Tab,
    { text, totp, ...target }: TargetMap & { text?: Value; totp?: string },
  ): Promise<void> {
    const field = await find(page, [target], "input, textarea, [contenteditable]")
    const keys = totp !== undefined && otpauth ? codeOf(totp, otpauth) : String(text)
    if (/^(date|time|month|week|color|range)/.test((await field.getAttribute("type")) ?? "")) return field.fill(keys)
    await field.clear()
    // A locator's own typing would quote a password in its error.
    await page.keyboard.type(keys)
  },

  async press({ page, settle }: Tab, { key, ...target }: TargetMap & { key: Value | Array<Value> }): Promise<void> {
    if (Object.keys(target).length > 0) await (await find(page, [target])).focus()
    for (const [index, each] of [key].flat().entries()) {
      if (index > 0) await settle()
      await page.keyboard.press(String(each))
    }
  },

  async select({ page }: Tab, { option, ...target }: TargetMap & { option: Value | Array<Value> }): Promise<void> {
    const list = await find(page, [target], "select, [role=combobox], [role=listbox], [aria-haspopup=listbox]")
    const names = [option].flat().map(String)
    if (await list.evaluate((own) => own.localName === "select")) {
      await list.selectOption(names)
      return
    }
    for (const name of names) {
      if (!(await list.evaluate((own) => own.matches("[role=listbox], [aria-expanded=true]")))) await activate(list)
      await activate(await find(page, [{ role: "option", name }], "[role=option]"))
    }
  },

  async wait({ page, site }: Tab, { for: bare, gone, text, url, ...target }: Wait): Promise<void> {
    const [, amount, unit] = /^([\d.]+) ?(ms|s|m)$/.exec(bare ?? "") ?? []
    if (unit) await page.waitForTimeout(Number(amount) * (unit === "m" ? 60_000 : unit === "s" ? 1000 : 1))
    else if (bare) await find(page, [bare])
    if (Object.keys(target).length > 0) await find(page, [target])
    if (gone) await until(page, async () => !(await first(page, gone)), `The page still shows ${describeTarget(gone)}.`)
    if (text) await page.getByText(wordsPattern(text)).filter({ visible: true }).first().waitFor()
    if (url) {
      const glob = url.startsWith("/") ? site.origin + url : url
      const readings = [glob, `${glob}/`, `${glob}?**`, `${glob}&**`, glob.replace(/\/\*\*$/, "")]
      await Promise.any(readings.map((each) => page.waitForURL(each, { timeout: TIMEOUT }))).catch(() => {
        throw new Error(`The address does not match ${url}.`)
      })
    }
  },

  async storage({ page, site }: Tab, { local, session, cookies }: Record<string, Items | undefined>): Promise<void> {
    const isBlank = page.url() === "about:blank" || page.url() === `${site.origin}/curbcut-blank`
    if (isBlank) {
      await page.route(`${site.origin}/curbcut-blank`, (route) => route.fulfill({ contentType: "text/html" }), {
        times: 1,
      })
      await page.goto(`${site.origin}/curbcut-blank`)
    }
    await page.evaluate(
      (areas) => {
        for (const [index, storage] of [localStorage, sessionStorage].entries()) {
          for (const [name, value] of areas[index] ?? []) {
            if (value === null) storage.removeItem(name)
            else storage.setItem(name, value)
          }
        }
      },
      [entriesOf(local), entriesOf(session)],
    )
    const url = new URL(page.url()).origin
    const jar = entriesOf(cookies).map(([name, value]) => ({
      name,
      value: value ?? "",
      url,
      expires: value === null ? 1 : -1,
    }))
    await page.context().addCookies(jar)
    if (!isBlank) await page.reload()
  },
}

export type Call = Readonly<Record<string, unknown>>

export async function perform(tab: Tab, calls: ReadonlyArray<Call>): Promise<void> {
  for (const [name, options] of calls.flatMap((call) => Object.entries(call))) {
    await ACTIONS[name as keyof typeof ACTIONS](tab, options as never)
    await tab.settle()
  }
}
