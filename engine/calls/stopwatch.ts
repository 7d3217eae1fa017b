import * as Effect from "effect/Effect"

const GLANCE_MS = 100

/** A step's own time: all but what it spends waiting for work that has a deadline of its own, such as a model's. */
export class Stopwatch {
  #waits = 0
  #since = 0
  #excused = 0

  async without<A>(wait: () => Promise<A>): Promise<A> {
    if (this.#waits++ === 0) this.#since = performance.now()
    try {
      return await wait()
    } finally {
      if (--this.#waits === 0) this.#excused += performance.now() - this.#since
    }
  }

  #read(): number {
    return (this.#waits > 0 ? this.#since : performance.now()) - this.#excused
  }

  /** Ends when it has run for so many milliseconds. */
  after(milliseconds: number): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const end = this.#read() + milliseconds
      for (let left = milliseconds; left > 0; left = end - this.#read())
        yield* Effect.sleep(this.#waits > 0 ? Math.max(left, GLANCE_MS) : left)
    })
  }
}
