import { defineConfig } from "vitest/config"
import { embed } from "./scripts/embed.ts"

export default defineConfig({
  plugins: [{ ...embed, enforce: "pre" }],
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // A package would be left to Node, which knows no `?text`.
    server: { deps: { inline: [/\?text$/] } },
  },
})
