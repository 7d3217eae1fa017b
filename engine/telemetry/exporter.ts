import * as ConfigProvider from "effect/ConfigProvider"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FetchHttpClient from "effect/http/FetchHttpClient"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as OtlpSerialization from "effect/observability/OtlpSerialization"
import * as OtlpTracer from "effect/observability/OtlpTracer"
import type * as Scope from "effect/Scope"
import * as Tracer from "effect/Tracer"
import { VERSION } from "../version.ts"

/** Effect exports nothing without the first, though OpenTelemetry makes it the default. */
const DEFAULTS = { OTEL_TRACES_EXPORTER: "otlp", OTEL_SERVICE_NAME: "curbcut" }

/**
 * An OTLP exporter over HTTP, set up by OpenTelemetry's own variables, which sends what is left as `scope` closes:
 * https://opentelemetry.io/docs/specs/otel/protocol/exporter/
 */
export function openExporter(scope: Scope.Scope): Effect.Effect<Tracer.Tracer> {
  const given = Object.entries(process.env).filter(([name, value]) => name.startsWith("OTEL_") && value)
  const env: Record<string, string> = { ...DEFAULTS, ...Object.fromEntries(given) }
  const protocol = env["OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"] ?? env["OTEL_EXPORTER_OTLP_PROTOCOL"]
  return OtlpTracer.layerFromConfig({ resource: { serviceVersion: VERSION } }).pipe(
    Layer.provide([
      protocol === "http/json" ? OtlpSerialization.layerJson : OtlpSerialization.layerProtobuf,
      FetchHttpClient.layer,
      ConfigProvider.layer(ConfigProvider.fromEnv({ env })),
      // Effect's logger writes to standard output, and would quote a failed request's headers.
      Logger.layer([]),
    ]),
    Layer.buildWithScope(scope),
    Effect.map((context) => Context.get(context, Tracer.Tracer)),
  )
}
