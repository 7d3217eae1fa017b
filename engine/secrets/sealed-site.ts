import type { Site } from "../site/site.ts"
import type { Secrets } from "./secrets.ts"

/** A page whose address holds a secret is still visited: what is stored of it can be undone, with the secret at hand. */
export const sealedSite = (site: Site, secrets: Secrets): Site => ({
  ...site,
  addressOf: (url) => secrets.seal(site.addressOf(url)),
  keyOf: (url) => secrets.seal(site.keyOf(url)),
  urlOf: (address) => site.urlOf(secrets.unseal(address)),
})
