// Plain JavaScript, because the set-up script reads it under a Node that cannot run TypeScript.

/** As in `engines` of package.json. */
export const OLDEST_NODE = "22.19"

/** @param {string} version Such as `24.1.0`. */
export function isSupportedNode(version) {
  const [major, minor] = version.split(".").map(Number)
  const [oldestMajor, oldestMinor] = OLDEST_NODE.split(".").map(Number)
  return major > oldestMajor || (major === oldestMajor && minor >= oldestMinor)
}
