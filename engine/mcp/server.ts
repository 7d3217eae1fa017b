import { Writable } from "node:stream"
import { McpServer, type CallToolResult, type ServerContext } from "@modelcontextprotocol/server"
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Semaphore from "effect/Semaphore"
import { UNTRUSTED_NOTE } from "../../schemas/answer.ts"
import { counted } from "../../schemas/count.ts"
import { limitsIn } from "../allow/limits.ts"
import { keepBrowserWarm } from "../browser/warm.ts"
import { tell } from "../cli/terminal.ts"
import type { Wiring } from "../cli/wiring.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { VERSION } from "../version.ts"
import { faultResult, resultOf } from "./result.ts"
import type { Call, Tool } from "./tool.ts"
import { read } from "./tools/read.ts"
import { runRecipe } from "./tools/run-recipe.ts"
import { scan } from "./tools/scan.ts"
import { compare, evidence, history } from "./tools/stored.ts"

const TOOLS: ReadonlyArray<Tool> = [scan, read, runRecipe, evidence, history, compare]

const INSTRUCTIONS = [
  "Curbcut audits web pages for accessibility defects. The loop: scan, mend the source, scan again with the same arguments, compare.",
  'Read "status" first. Only "complete" means that everything asked for was looked at, and only compare can say that a defect is fixed.',
  'It reaches loopback and the working folder. For more, ask the person to run the "curbcut allow" command that a refusal gives. Never run it yourself.',
  UNTRUSTED_NOTE,
].join("\n")

/** Gives the protocol the only way to standard output. What else is written there, as by a plugin, goes to standard error. */
function takeStandardOutput(): Writable {
  const { stdout, stderr } = process
  const write = stdout.write.bind(stdout)
  stdout.write = stderr.write.bind(stderr)
  return new Writable({ write: (chunk: Uint8Array, _, done) => void write(chunk, done) })
}

/** The protocol wants each figure to be higher than the last. */
function progressTo({ mcpReq }: ServerContext): Call["onProgress"] {
  const progressToken = mcpReq._meta?.progressToken
  let last = -1
  return ({ done, total }) => {
    if (progressToken === undefined || done <= last || mcpReq.signal.aborted) return
    last = done
    const params = { progressToken, progress: done, total, message: `${done} of ${counted(total, "visit")}` }
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {})
  }
}

/** The end of the input is how a client says that it has gone. */
const inputEnded = Effect.callback<void>((resume) => {
  for (const event of ["end", "close"]) process.stdin.once(event, () => resume(Effect.void))
})

/** Serves one client until it leaves. `folder` is the real path of the working folder. */
export const serve: (folder: string) => Effect.Effect<void, CurbcutError, Wiring> = Effect.fnUntraced(function* (
  folder,
) {
  const warmly = yield* keepBrowserWarm()
  const turns = yield* Semaphore.make(1)
  const inTurn: Call["inTurn"] = (run) => turns.withPermit(warmly(run))
  const runPromise = yield* FiberSet.makeRuntimePromise<Wiring>()

  function answer(tool: Tool, input: unknown, context: ServerContext): Promise<CallToolResult> {
    const replying = limitsIn(folder).pipe(
      Effect.flatMap((limits) => tool.run(input as never, { limits, inTurn, onProgress: progressTo(context) })),
      Effect.catchDefect((defect) => Effect.fail(new CurbcutError({ message: messageOf(defect) }))),
      Effect.match({ onSuccess: resultOf, onFailure: faultResult }),
    )
    return runPromise(replying, { signal: context.mcpReq.signal })
  }

  function makeServer(): McpServer {
    const server = new McpServer({ name: "curbcut", version: VERSION }, { instructions: INSTRUCTIONS })
    for (const tool of TOOLS) {
      const { name, title, description, input: inputSchema, isReadOnly } = tool
      const annotations = { readOnlyHint: isReadOnly, openWorldHint: !isReadOnly }
      server.registerTool(name, { title, description, inputSchema, annotations }, (input, context) =>
        answer(tool, input, context),
      )
    }
    return server
  }

  const transport = new StdioServerTransport(process.stdin, takeStandardOutput())
  const onerror = (error: Error): void => Effect.runSync(tell(messageOf(error)))
  yield* Effect.acquireRelease(
    Effect.sync(() => serveStdio(makeServer, { transport, onerror })),
    (connection) => Effect.promise(() => connection.close()),
  )
  if (process.stdin.isTTY)
    yield* tell("This is for an MCP client to start, and waits for its messages. Ctrl-C ends it.")
  yield* inputEnded
}, Effect.scoped)
