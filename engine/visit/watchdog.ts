/** A deadline for work in several parts, each of which gets the whole of it. */
export class Watchdog {
  readonly #limit: number
  readonly #overdue = Promise.withResolvers<never>()
  #timer: NodeJS.Timeout | undefined
  #isOver = false
  hasFired = false

  /** `limit` is in milliseconds. */
  constructor(limit: number) {
    this.#limit = limit
  }

  /** Starts the next part, which may take `extra` milliseconds longer. */
  restart(extra = 0): void {
    clearTimeout(this.#timer)
    if (this.#isOver) return
    this.#timer = setTimeout(() => {
      this.hasFired = true
      this.#overdue.reject(new Error("The deadline has passed."))
    }, this.#limit + extra).unref()
  }

  /** Rejects if a part is late, though the work may go on. */
  async watch(work: () => Promise<void>): Promise<void> {
    this.restart()
    try {
      await Promise.race([work(), this.#overdue.promise])
    } finally {
      this.#isOver = true
      clearTimeout(this.#timer)
    }
  }
}
