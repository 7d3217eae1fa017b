import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Tracer from "effect/Tracer"

// Only the spans that are made here are exported. Effect's own tracer is left as it is, since a library's spans record
// the errors that end them, with whatever those quote.

type Attributes = Readonly<Record<string, string | number | undefined>>
type Around = <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

/** What joins a worker's spans to the trace of their run. */
export interface TraceParent {
  readonly traceId: string
  readonly spanId: string
  readonly sampled: boolean
}

const Exporter = Context.Reference<Tracer.Tracer | undefined>("curbcut/Exporter", { defaultValue: () => undefined })
const Current = Context.Reference<Tracer.AnySpan | undefined>("curbcut/Span", { defaultValue: () => undefined })

/** Exports the spans within, if the environment names a collector. */
export const withTraces: Around = (effect) =>
  Effect.suspend(() => {
    const { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT } = process.env
    if (!OTEL_EXPORTER_OTLP_ENDPOINT && !OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return effect
    return Effect.scopedWith((scope) =>
      Effect.promise(() => import("./exporter.ts")).pipe(
        Effect.flatMap(({ openExporter }) => openExporter(scope)),
        Effect.flatMap((exporter) => Effect.provideService(effect, Exporter, exporter)),
      ),
    )
  })

/** Adds to the current span. The values must hold no secret. */
export const describeSpan = (attributes: Attributes): Effect.Effect<void> =>
  Current.useSync((span) => {
    if (span?._tag !== "Span") return
    for (const [key, value] of Object.entries(attributes)) if (value !== undefined) span.attribute(key, value)
  })

/** A span says that its effect failed, and not why. */
const outcomeOf = (exit: Exit.Exit<unknown, unknown>): Exit.Exit<unknown, unknown> =>
  Exit.isSuccess(exit) ? Exit.void : Exit.hasInterrupts(exit) ? Exit.interrupt() : Exit.fail("It failed. See the log.")

export const traced =
  (name: string, attributes: Attributes = {}): Around =>
  (effect) =>
    Effect.gen(function* () {
      const exporter = yield* Exporter
      if (!exporter) return yield* effect
      const parent = yield* Current
      const span = yield* Effect.withTracer(Effect.makeSpan(name, { parent, root: !parent }), exporter)
      return yield* Effect.andThen(describeSpan(attributes), effect).pipe(
        Effect.provideService(Current, span),
        Effect.onExit((exit) => Effect.map(Clock.currentTimeNanos, (time) => span.end(time, outcomeOf(exit)))),
      )
    })

export const traceParent: Effect.Effect<TraceParent | undefined> = Current.useSync(
  (span) => span && { traceId: span.traceId, spanId: span.spanId, sampled: span.sampled },
)

export const within = (parent: TraceParent | undefined): Around =>
  Effect.provideService(Current, parent && Tracer.externalSpan(parent))
