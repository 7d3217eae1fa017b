/** The first `length` UTF-16 units, and an ellipsis if there are more. */
export const abridged = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text

/** With one space for each run of white space, and none at the ends. */
export const collapsed = (text: string): string => text.replace(/\s+/g, " ").trim()
