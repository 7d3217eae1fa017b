import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import * as Response from "effect/http/HttpServerResponse"
import { readSource } from "../../engine/history/context.ts"
import { loadFile, loadFiles } from "../../engine/store/evidence.ts"
import { loadResults } from "../../engine/store/history.ts"
import { mediaTypeOf } from "../../reporters/html/pictures.ts"
import { renderHtml } from "../../reporters/html/render.ts"
import { reporters } from "../../reporters/index.ts"
import { notFound, parameter, type Routes } from "./reply.ts"

// Reports and evidence come from the store. Both hold what an audited page wrote.

/** A report brings its own policy, with the hashes of its script and style. This is what a `meta` element cannot say. */
const REPORT_POLICY = "frame-ancestors 'none'"
/** An SVG file that is opened by itself is a document. This one has no script, no requests, and an origin of its own. */
const FILE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"

const stored = Effect.gen(function* () {
  const id = yield* parameter("id")
  const [results, files] = yield* Effect.all([loadResults(id), loadFiles(id)])
  return { results, context: { evidence: (file: string) => files.get(file), source: readSource } }
})

const report = Effect.gen(function* () {
  const { results, context } = yield* stored
  if (!results) return yield* notFound
  const html = renderHtml(results, context, `../${encodeURIComponent(results.run.id)}`)
  return Response.setHeader(Response.html(html), "content-security-policy", REPORT_POLICY)
})

const download = Effect.gen(function* () {
  const format = yield* parameter("format")
  const reporter = reporters.find(({ name }) => name === format)
  const { results, context } = yield* stored
  if (!results || !reporter) return yield* notFound
  const content = yield* Effect.promise(async () => reporter.render(results, context))
  const headers = {
    "content-disposition": `attachment; filename="${encodeURIComponent(results.run.id)}-${reporter.file}"`,
    "content-security-policy": FILE_POLICY,
  }
  return Response.uint8Array(Buffer.from(content), { headers })
})

const evidence = Effect.gen(function* () {
  const name = `evidence/${yield* parameter("file")}`
  const bytes = yield* loadFile(yield* parameter("id"), name)
  if (!bytes) return yield* notFound
  return Response.uint8Array(bytes, {
    contentType: mediaTypeOf(name),
    headers: { "content-security-policy": FILE_POLICY },
  })
})

export const reportRoutes: Routes = [
  route("GET", "/runs/:id/report", report),
  route("GET", "/runs/:id/download/:format", download),
  route("GET", "/runs/:id/evidence/:file", evidence),
]
