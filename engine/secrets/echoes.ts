import type { Secrets } from "./secrets.ts"

/** A live region that repeats a field spells a secret out key by key. Only the phrase with all of it can be redacted. */
export function withoutEchoes(phrases: ReadonlyArray<string>, secrets: Secrets): ReadonlyArray<string> {
  const echoes = new Set(
    phrases.flatMap((phrase) =>
      secrets
        .foundIn(phrase)
        .flatMap((secret) =>
          Array.from({ length: secret.length - 1 }, (_, index) =>
            phrase.replaceAll(secret, () => secret.slice(0, index + 1)),
          ),
        ),
    ),
  )
  return phrases.filter((phrase) => !echoes.has(phrase))
}
