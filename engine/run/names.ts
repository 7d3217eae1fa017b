import * as Effect from "effect/Effect"
import type { Secrets } from "../secrets/secrets.ts"
import type { KnownPage } from "../site/known-pages.ts"
import { loadPages, savePages } from "../store/pages.ts"
import type { Store } from "../store/store.ts"
import { Run } from "./current.ts"

// The name of a user or a device may come from a variable. It is stored as its placeholder, like an address.

interface Named {
  readonly user: string
  readonly device?: string
}

const rename = <A extends Named>(named: A, change: (name: string) => string): A => ({
  ...named,
  user: change(named.user),
  ...(named.device === undefined ? {} : { device: change(named.device) }),
})

/** A name that is only like a secret, as in another letter case, would come back as the secret. It stays as it is. */
export const sealNames = <A extends Named>(secrets: Secrets, named: A): A =>
  secrets.isEmpty
    ? named
    : rename(named, (name) => (secrets.unseal(secrets.seal(name)) === name ? secrets.seal(name) : name))

export const unsealNames = <A extends Named>(secrets: Secrets, named: A): A =>
  secrets.isEmpty ? named : rename(named, (name) => secrets.unseal(name))

export const keepPages = (pages: ReadonlyArray<KnownPage>): Effect.Effect<void, never, Run | Store> =>
  Run.use(({ id, secrets }) =>
    savePages(
      id,
      pages.map((page) => sealNames(secrets, page)),
    ),
  )

export const recallPages: Effect.Effect<Array<KnownPage>, never, Run | Store> = Run.use(({ id, secrets }) =>
  Effect.map(loadPages(id), (pages) => pages.map((page) => unsealNames(secrets, page))),
)
