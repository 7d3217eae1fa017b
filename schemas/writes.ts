// What counts as an attempt to change data, for the engine that holds it back and the steps that watch it.

/** GET and HEAD change nothing on a server, and a preflight only asks whether another request may follow. */
export const isWrite = (method: string): boolean => !["GET", "HEAD", "OPTIONS"].includes(method)

/** Whether a page can show the answer to a request of this type, as the browser or Playwright spells it. */
export const isAnswered = (type: string): boolean => ["document", "xhr", "fetch"].includes(type.toLowerCase())
