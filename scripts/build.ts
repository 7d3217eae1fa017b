import { chmod } from "node:fs/promises"
import { build } from "rolldown"
import { embed } from "./embed.ts"
import { licences } from "./licences.ts"

const outDir = process.argv[2] ?? "dist"

// One bundle starts six times faster than the same modules loaded one by one. Playwright and Guidepup stay
// outside it, because they find their own files by path.
await build({
  input: { curbcut: "entry/curbcut.ts" },
  platform: "node",
  external: ["playwright", "@guidepup/guidepup"],
  plugins: [embed, licences],
  // The libraries' manuals would be a large part of what each start has to read.
  output: { dir: outDir, cleanDir: true, chunkFileNames: "[name]-[hash].js", comments: { jsdoc: false } },
})
await chmod(`${outDir}/curbcut.js`, 0o755)

// The library starts that executable, and holds nothing of the engine.
await build({
  input: { library: "entry/library/index.ts", "library-effect": "entry/library/effect.ts" },
  platform: "node",
  external: [/^effect\//],
  output: { dir: outDir, chunkFileNames: "library-[hash].js" },
})
