import type { Device } from "../../schemas/results.ts"

/** What sets a device apart, such as "390 × 664, touch, dark". */
export function conditionsOf(device: Device): string {
  const { viewport, deviceScaleFactor: scale = 1, network } = device
  const conditions = [
    `${viewport.width} × ${viewport.height}${scale === 1 ? "" : ` at ${scale}×`}`,
    device.hasTouch && "touch",
    device.colorScheme === "dark" && "dark",
    device.reducedMotion === "reduce" && "reduced motion",
    device.forcedColors === "active" && "forced colours",
    device.locale,
    network && `${network.download} kbit/s with ${network.latency} ms of latency`,
  ]
  return conditions.filter(Boolean).join(", ")
}
