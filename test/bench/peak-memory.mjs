// Preloaded into the process under test. It is JavaScript, because Node's type stripper would add to the figure.
// Linux's VmHWM counts this process alone, whereas `resourceUsage().maxRSS` starts from the parent's size.

import fs from "node:fs"

process.on("exit", () => {
  const [, kibibytes] = /^VmHWM:\s*(\d+)/m.exec(fs.readFileSync("/proc/self/status", "utf8"))
  fs.writeFileSync(process.env.PEAK_MEMORY_FILE, String(kibibytes * 1024))
})
