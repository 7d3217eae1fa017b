import { spawn } from "node:child_process"
import { once } from "node:events"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { onTestFinished } from "vitest"
import { BIN, workspace } from "../../workspace.ts"

/** The SDK's own client, with `curbcut mcp` started in a scratch folder. `outside` holds the user's configuration. */
export async function assistant(files = {}, { env = {}, client: options = {}, outside = workspace() } = {}) {
  const space = workspace(files)
  const { PATH, HOME, CURBCUT_BROWSER } = process.env
  const own = { PATH, HOME, ...(CURBCUT_BROWSER && { CURBCUT_BROWSER }), XDG_CONFIG_HOME: outside.at("config"), ...env }
  const command = { command: process.execPath, args: [BIN, "mcp"], cwd: space.folder, env: own }
  const transport = new StdioClientTransport({ ...command, stderr: "pipe" })
  const heard = { stderr: "", errors: [] }
  transport.stderr.on("data", (text) => (heard.stderr += text))
  const client = new Client({ name: "test", version: "1" }, options)
  client.onerror = (error) => heard.errors.push(error)
  await client.connect(transport)
  onTestFinished(() => client.close())

  const raw = (name, input = {}, request = {}) =>
    client.callTool({ name, arguments: input }, { timeout: 100_000, ...request })
  const call = async (...given) => (await raw(...given)).structuredContent

  /** `curbcut allow` on a real terminal, which util-linux's `script` gives it. */
  async function onTerminal(subject, answer = "yes") {
    const line = `"${process.execPath}" "${BIN}" allow ${subject}`
    const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: space.folder, env: own })
    let output = ""
    child.stdout.on("data", (text) => {
      output += text
      if (String(text).includes("to allow it:")) child.stdin.write(`${answer}\n`)
    })
    const [code] = await once(child, "close")
    return { code, output }
  }
  const curbcut = (words) => space.curbcut(words, own)
  return { ...space, curbcut, outside, client, transport, heard, raw, call, onTerminal }
}

export const recipe = (rest) => JSON.stringify({ version: 1, site: "site", steps: ["axe"], ...rest })

export const rulesOf = ({ defects }, change?: string) =>
  defects.items.filter((each) => each.kind === "violation" && each.change === change).map(({ rule }) => rule)
