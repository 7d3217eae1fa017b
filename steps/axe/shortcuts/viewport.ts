/** axe reads these anew for each element whose visibility it judges, and each read has the layout brought up to date. */
const MEASURES = ["scrollLeft", "scrollTop", "scrollWidth"] as const

/** Has them read once, in this world alone. Returns a function that ends that. */
export function holdViewport({ documentElement, body }: Document): () => void {
  const elements = body ? [documentElement, body] : [documentElement]
  for (const element of elements)
    for (const name of MEASURES) Reflect.defineProperty(element, name, { value: element[name], configurable: true })
  return () => {
    for (const element of elements) for (const name of MEASURES) Reflect.deleteProperty(element, name)
  }
}
