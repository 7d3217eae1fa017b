import { AsyncLocalStorage } from "node:async_hooks"

// A step may throw from a timer, or leave a promise to reject unheard. Node then knows only the asynchronous context.

const blame = new AsyncLocalStorage<(error: unknown) => void>()

export const withStrayErrors = <A>(onError: (error: unknown) => void, act: () => A): A => blame.run(onError, act)

/** For the handlers of uncaught errors. True if the error came from a step, which has then been charged with it. */
export function claimStrayError(error: unknown): boolean {
  const onError = blame.getStore()
  onError?.(error)
  return onError !== undefined
}
