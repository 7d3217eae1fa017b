import fs from "node:fs/promises"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { hasExpired, isEmpty, LOGIN_FORMAT, partFor, type LoginFile, type SavedLogin } from "../../schemas/login.ts"

// No message here quotes the file: all of it is secret.

const LARGEST = 64 * 1024 * 1024
export const SAVE_IT = 'Save a login with "curbcut login URL --save FILE"'

const orElse = <S extends Schema.Top>(schema: S, value: S["Encoded"]) =>
  schema.pipe(Schema.withDecodingDefaultKey(Effect.succeed(value)))

const Items = Schema.Array(Schema.Struct({ name: Schema.String, value: Schema.String }))
const CookieText = Schema.String.check(Schema.isPattern(/^[^\p{Control};]*$/u))

const Cookie = Schema.Struct({
  name: CookieText,
  value: CookieText,
  domain: Schema.NonEmptyString,
  path: orElse(Schema.NonEmptyString, "/"),
  expires: orElse(Schema.Finite, -1),
  httpOnly: orElse(Schema.Boolean, false),
  secure: orElse(Schema.Boolean, false),
  sameSite: orElse(Schema.Literals(["Strict", "Lax", "None"]), "Lax"),
  partitionKey: Schema.optionalKey(Schema.String),
})

const Origin = Schema.Struct({
  origin: Schema.String.check(Schema.isPattern(/^https?:\/\/[^/]+$/)),
  localStorage: orElse(Items, []),
  sessionStorage: Schema.optionalKey(Items),
  indexedDB: Schema.optionalKey(Schema.Array(Schema.Unknown)),
})

/** Playwright's `storageState` has neither `format` nor `visited`. */
const File = Schema.Struct({
  visited: Schema.optionalKey(Schema.Array(Schema.String)),
  cookies: Schema.Array(Cookie),
  origins: orElse(Schema.Array(Origin), []),
})

export type Session = SavedLogin & Partial<Pick<LoginFile, "visited">>

function parse(bytes: Uint8Array, file: string): Session {
  const damaged = (why: string): Error => new Error(`The saved login ${file} is damaged: ${why}. ${SAVE_IT}`)
  let json: { readonly format?: unknown } | null
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) as typeof json
  } catch {
    throw damaged("it is not JSON in UTF-8")
  }
  if (typeof json?.format === "number" && json.format > LOGIN_FORMAT) {
    throw new Error(`The saved login ${file} is of a later format. Upgrade Curbcut, or save it again`)
  }
  try {
    return Schema.decodeUnknownSync(File)(json)
  } catch {
    throw damaged('it does not hold "cookies" and "origins" as Playwright\'s storageState does')
  }
}

/** Undefined if there is no such file. */
export async function readSession(file: string): Promise<Session | undefined> {
  const stats = await fs.stat(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error
  })
  if (!stats) return undefined
  if (!stats.isFile()) throw new Error(`The saved login ${file} is not a file. ${SAVE_IT}`)
  if (stats.size > LARGEST) throw new Error(`The saved login ${file} is larger than 64 MB, which is the limit`)
  return parse(await fs.readFile(file), file)
}

/** Whether it was saved at the site. Of a file that does not say, only its cookies and storage can tell. */
export const isFrom = (session: Session, site: URL): boolean =>
  session.visited?.includes(site.origin) ?? !isEmpty(partFor(session, site))

export function ownersOf({ visited, cookies, origins }: Session): string {
  const owners = visited ?? [...origins.map(({ origin }) => origin), ...cookies.map(({ domain }) => domain)]
  return [...new Set(owners)].slice(0, 3).join(", ") || "no site"
}

/** When the last of the site's cookies ended, if they all have and nothing else is stored. */
export function expiryOf(session: Session, site: URL): Date | undefined {
  const { cookies, origins } = partFor(session, site)
  if (cookies.length === 0 || origins.length > 0 || !cookies.every(hasExpired)) return undefined
  return new Date(Math.max(...cookies.map(({ expires }) => expires)) * 1000)
}
