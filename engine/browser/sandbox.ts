/** Why Chromium's sandbox cannot be used, once that is known. */
let obstacle: string | undefined =
  process.platform === "linux" && process.getuid?.() === 0
    ? "it does not work for root. Run Curbcut as another user"
    : undefined

/** What Chromium prints as it gives up, and what Playwright puts in its place. */
const NO_SANDBOX =
  /sandboxing failed|No usable sandbox|SUID sandbox helper|Failed to move to new namespace|zygote_host_impl_linux|sandbox\/linux/

/**
 * Starts a browser with its sandbox, or without it if the system allows none. Only Chromium can tell, since AppArmor
 * decides by its path, and it does so before it loads anything. A later start in this process does not ask again.
 */
export async function withSandbox<A>(start: (hasSandbox: boolean) => Promise<A>): Promise<A> {
  if (obstacle !== undefined) return start(false)
  try {
    return await start(true)
  } catch (error) {
    if (!NO_SANDBOX.test(String(error))) throw error
    obstacle =
      "this system gives Chromium no user namespace. Allow one in AppArmor or the container's seccomp profile, or install Chromium's setuid helper (chromium-sandbox)"
    return start(false)
  }
}

/** Why the browsers of this process have no sandbox. Nothing, if they have one or none has been started. */
export const sandboxObstacle = (): string | undefined => obstacle
