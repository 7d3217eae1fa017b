import vm from "node:vm"

const caller = new vm.Script("call()")
let scope: vm.Context | undefined

/**
 * Calls a function, and throws if it has not returned within so many milliseconds. No timer can end a synchronous loop,
 * but this can. It covers an async function up to its first `await`.
 */
export function stoppable<A>(timeout: number, call: () => A): A {
  scope = Object.assign(scope ?? vm.createContext(), { call })
  return caller.runInContext(scope, { timeout, displayErrors: false }) as A
}
