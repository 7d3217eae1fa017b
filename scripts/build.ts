import { chmod } from "node:fs/promises"
import { build } from "rolldown"
import { embed } from "./embed.ts"

const outDir = process.argv[2] ?? "dist"

// One bundle starts six times faster than the same modules loaded one by one. Playwright and Guidepup stay
// outside it, because they find their own files by path.
await build({
  input: { curbcut: "entry/curbcut.ts" },
  platform: "node",
  external: ["playwright", "@guidepup/guidepup"],
  plugins: [embed],
  output: { dir: outDir, cleanDir: true, chunkFileNames: "[name]-[hash].js" },
})
await chmod(`${outDir}/curbcut.js`, 0o755)
