import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { counted } from "../../../schemas/count.ts"
import { isEmpty } from "../../../schemas/login.ts"
import { isWeb } from "../../../schemas/web.ts"
import { CurbcutError, messageOf, refuse } from "../../errors.ts"
import { shortPath } from "../../paths.ts"
import { defineCommand } from "../command.ts"
import { withFiles } from "../files.ts"
import { argument, json, listFlag, requiredFlag, toggle } from "../flags.ts"
import { withScheme } from "../../site/typed.ts"
import { print, printJson, tell } from "../terminal.ts"

const OWNER_ALONE = 0o600

function addressOf(typed: string): Effect.Effect<URL, CurbcutError> {
  const url = URL.parse(withScheme(typed.trim()) ?? typed)
  return url && isWeb(url) ? Effect.succeed(url) : refuse("An address is not valid. Start it with https:// or http://.")
}

/** Finds fault with the file before anyone has signed in for it. Gives the real path, which is the one that git sees. */
const checkTarget = Effect.fnUntraced(function* (typed: string) {
  const { isTracked } = yield* Effect.promise(() => import("../git-ignore.ts"))
  const given = path.resolve(typed)
  const file = yield* withFiles(`write ${given}`, () => {
    fs.mkdirSync(path.dirname(given), { recursive: true })
    fs.accessSync(path.dirname(given), fs.constants.W_OK)
    return fs.existsSync(given)
      ? fs.realpathSync(given)
      : path.join(fs.realpathSync(path.dirname(given)), path.basename(given))
  })
  if (/\p{Control}/u.test(file) || fs.statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    return yield* refuse(`${shortPath(file)} cannot be the login's file. Give --save a name such as login.json.`)
  }
  if (isTracked(file)) {
    return yield* refuse(
      `git tracks ${shortPath(file)}, and a login is a secret. Save it elsewhere, or untrack it with "git rm --cached".`,
    )
  }
  return file
})

/** Aborts on Enter. The end of the input is no Enter: a command that is started without a terminal has it at once. */
function enterPressed(): AbortSignal {
  const pressed = new AbortController()
  process.stdin.on("data", (typed: Buffer) => typed.includes("\n") && pressed.abort())
  return pressed.signal
}

export const login = defineCommand({
  name: "login",
  description: "Sign in by hand in a browser window, and save the login",
  inputs: {
    url: argument("url", "The address to open"),
    save: requiredFlag("save", "FILE", "Where to save the login"),
    allow: listFlag("allow", "ORIGIN", "A more private origin that the sign-in needs"),
    selfSigned: toggle("self-signed", "Accept the site's self-signed certificate"),
    json,
  },
  examples: {
    "curbcut login https://example.com --save login.json": "Then: curbcut scan example.com --session login.json",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const url = yield* addressOf(inputs.url)
    const allow = (yield* Effect.forEach(inputs.allow, addressOf)).map(({ origin }) => origin)
    const file = yield* checkTarget(inputs.save)
    const [{ openGateway }, { openLoginWindow }, { keepOutOfGit }, { writeWhole }] = yield* Effect.promise(() =>
      Promise.all([
        import("../../network/gateway.ts"),
        import("../../browser/login-window.ts"),
        import("../git-ignore.ts"),
        import("../../files.ts"),
      ]),
    )
    const gateway = yield* openGateway({ selfSigned: inputs.selfSigned, env: process.env })
    gateway.setSite(url, allow)
    const window = yield* openLoginWindow(url, gateway)
    yield* tell("Sign in in the window that has opened. Then press Enter here, or close the window.")
    const saved = yield* Effect.promise((stopped) => window.watch(AbortSignal.any([stopped, enterPressed()])))
    if (isEmpty(saved))
      return yield* refuse("The browser holds no cookie and no storage, so nothing was saved. Sign in first.")

    const ignoredIn = yield* withFiles(`keep ${file} out of git`, () => keepOutOfGit(file))
    yield* Effect.tryPromise({
      try: () => writeWhole(file, `${JSON.stringify(saved, null, 2)}\n`, OWNER_ALONE),
      catch: (cause) =>
        new CurbcutError({ message: `Could not write ${file}: ${messageOf(cause)}. Check the free space.` }),
    })
    const [cookies, origins] = [saved.cookies.length, saved.origins.length]
    if (inputs.json) return yield* printJson({ file, cookies, origins, ignoredIn })
    yield* print(
      `Saved ${counted(cookies, "cookie")} and the storage of ${counted(origins, "origin")} in ${shortPath(file)}.`,
    )
    if (ignoredIn !== undefined) yield* print(`Listed it in ${shortPath(ignoredIn)}: whoever has it can act as you.`)
    yield* print(`In a recipe:\n  - auth: { session: ${JSON.stringify(shortPath(file))} }`)
  }, Effect.scoped),
})
