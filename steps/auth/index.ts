import os from "node:os"
import path from "node:path"
import { splitAtLoad } from "../../schemas/action-list.ts"
import { counted } from "../../schemas/count.ts"
import { isEmpty, mergeLogins, NO_LOGIN, type SavedLogin } from "../../schemas/login.ts"
import type { OptionsOf } from "../../schemas/options.ts"
import type { Access, AccessContext, AccessStep, ActionCall, StepContext } from "../../schemas/step.ts"
import { describeTarget, targetSchema, type Target } from "../../schemas/target.ts"
import { readHeaders } from "./headers.ts"
import { isPresent } from "./mark.ts"

const text = { type: "string", minLength: 1 } as const

const options = {
  type: "object",
  properties: {
    name: { ...text, description: "The user's name in views and reports. With nothing else, a signed-out visitor." },
    url: { ...text, description: "The page on which the sign-in starts. By default, the site's address." },
    do: {
      type: "array",
      items: { $ref: "curbcut:action" },
      minItems: 1,
      description: "The actions that sign in. Leading `storage` actions come before the page is loaded.",
    },
    signedIn: { ...targetSchema, description: "An element that is in the DOM only while the user is signed in." },
    home: {
      ...text,
      description: "A page on which to test the login. By default, where the sign-in ends, or the site's address.",
    },
    session: {
      ...text,
      description: "A file from `curbcut login`, or Playwright's `storageState`. With `do`, it is tried first.",
    },
    chromeProfile: { ...text, description: "A Chrome profile, from which the site's cookies and storage are copied." },
    headers: {
      type: "object",
      additionalProperties: { type: "string" },
      description: "Sent with each request to the site's origin, and to no other.",
    },
    basic: {
      type: "object",
      properties: { username: { type: "string" }, password: { type: "string" } },
      required: ["username", "password"],
      additionalProperties: false,
      description: "The `username` and `password` for HTTP basic authentication.",
    },
  },
  minProperties: 1,
  additionalProperties: false,
} as const

type Options = OptionsOf<typeof options>

const resolve = (folder: string, given: string): string =>
  path.resolve(folder, given.replace(/^~(?=[/\\])/, os.homedir))

/** What is stored before any page is loaded, and the rest, which starts by loading one. */
function splitActions({ url, do: actions = [], session, chromeProfile }: Options, site: URL): Array<Array<ActionCall>> {
  const [storing, acting] = splitAtLoad(actions)
  // An address alone is a link that signs in, unless a saved login is there to do that.
  const isLink = url !== undefined && session === undefined && chromeProfile === undefined
  if (acting.length === 0 && !isLink) return [storing, []]
  const startsItself = url === undefined && acting[0] !== undefined && "goto" in acting[0]
  return [storing, startsItself ? acting : [{ goto: url ?? site.href }, ...acting]]
}

async function sessionIn(file: string, { signedIn }: Options, site: URL, canSignIn: boolean): Promise<SavedLogin> {
  const { expiryOf, isFrom, ownersOf, readSession, SAVE_IT } = await import("./session.ts")
  const refuse = (why: string): SavedLogin => {
    if (canSignIn) return NO_LOGIN
    throw new Error(`The saved login ${file} ${why}. ${SAVE_IT}`)
  }
  const session = await readSession(file)
  if (!session) return refuse("does not exist")
  // A cookie may serve several origins. Only the mark can show that it serves this one.
  if (!isFrom(session, site) && signedIn === undefined) return refuse(`is for ${ownersOf(session)}, not ${site.origin}`)
  const expiry = expiryOf(session, site)
  return expiry ? refuse(`expired on ${expiry.toUTCString()}`) : session
}

async function run(given: Options, { site, folder, readProfile }: AccessContext & StepContext): Promise<Access> {
  const { name, url, home, session, chromeProfile, basic } = given
  const signedIn = given.signedIn as Target | undefined
  for (const [option, address] of Object.entries({ url, home })) {
    if (address !== undefined && !URL.parse(address, site)?.protocol.startsWith("http")) {
      throw new Error(`Its "${option}" is not a web address. Give a path, such as /login`)
    }
  }
  const { headers, cookies } = readHeaders(given.headers ?? {}, basic, site)
  const [storing = [], acting = []] = splitActions(given, site)
  const canSignIn = acting.length > 0
  const kept = mergeLogins([
    chromeProfile === undefined ? NO_LOGIN : await readProfile(resolve(folder, chromeProfile)),
    session === undefined ? NO_LOGIN : await sessionIn(resolve(folder, session), given, site, canSignIn),
  ])
  const saved = mergeLogins([canSignIn ? NO_LOGIN : kept, { cookies, origins: [] }])
  return {
    user: name,
    headers,
    saved: isEmpty(saved) ? undefined : saved,
    earlier: canSignIn && !isEmpty(kept) ? kept : undefined,
    prepare: storing.length > 0 ? ({ perform }) => perform(storing) : undefined,
    signIn: canSignIn ? ({ perform }) => perform(acting) : undefined,
    isSignedIn: signedIn === undefined ? undefined : (context) => isPresent(signedIn, context),
    mark: signedIn === undefined ? undefined : describeTarget(signedIn),
    loginPage: url,
    home,
  }
}

function describe({ name, url, do: actions, session, chromeProfile, headers, basic }: Options): string {
  const means = [
    session !== undefined && `the saved login ${session}`,
    chromeProfile !== undefined && `a copy of the Chrome profile ${chromeProfile}`,
    headers && `the headers ${Object.keys(headers).join(", ")}`,
    basic && "basic authentication",
    // The query may hold a token.
    url !== undefined && `the page ${url.split(/[?#]/, 1)[0]}`,
    actions && counted(actions.length, "action"),
  ].filter((each) => typeof each === "string")
  const as = name === undefined ? "" : ` as "${name}"`
  if (means.length > 0) return `Sign in${as} with ${new Intl.ListFormat("en").format(means)}.`
  return name === undefined ? "Test each page for the login." : `Look${as}, signed out.`
}

const auth: AccessStep<Options> = {
  name: "auth",
  kind: "access",
  version: 1,
  description: "Signs in, and keeps the login through the run. Steps with different names are different users.",
  example: `- auth:
    url: /login
    do:
      - type: { label: Email, text: qa@example.com }
      - type: { label: Password, text: "\${SHOP_PASSWORD}" }
      - click: { role: button, name: Sign in }
    signedIn: "#account-menu"`,
  options,
  secrets: ["headers", "basic", "session", "chromeProfile"],
  reads: ({ session, chromeProfile }) => [session, chromeProfile].filter((file) => file !== undefined),
  describe,
  run,
}

export default auth
