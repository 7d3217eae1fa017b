/** What a patch can do to its element. The first three take a `name`, and all but the second and third a `value`. */
export const EDIT_KINDS = [
  "set-attribute",
  "remove-attribute",
  "rename",
  "before",
  "after",
  "prepend",
  "append",
  "wrap",
  "replace",
] as const
