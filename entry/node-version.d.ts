export const OLDEST_NODE: string
export function isSupportedNode(version: string): boolean
