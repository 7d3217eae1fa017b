/** A fault in a recipe. One in a recipe that was built in code, or in `--site`, has no position. */
export interface Problem {
  readonly file?: string
  readonly line?: number
  readonly column?: number
  readonly message: string
}
