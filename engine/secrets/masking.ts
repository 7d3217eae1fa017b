import type { PageScript } from "../../schemas/frame.ts"
import maskingSource from "../browser/page/masking.ts?script"
import type * as Masking from "../browser/page/masking.ts"
import type { Tab } from "../browser/tab.ts"

const masking: PageScript<typeof Masking> = { source: maskingSource }

/** Takes a picture with every element that shows a secret blanked out. If that cannot be done, there is no picture. */
export async function masked<A>(tab: Tab, takePicture: () => Promise<A>): Promise<A> {
  const { secrets } = tab
  if (secrets.isEmpty) return takePicture()
  const frames = await Promise.all(
    tab.documents.all.map(async (frame) => ({ frame, found: secrets.foundIn(await frame.call(masking, "shownText")) })),
  )
  const showing = frames.filter(({ found }) => found.length > 0)
  try {
    await Promise.all(showing.map(({ frame, found }) => frame.call(masking, "mask", found)))
    return await takePicture()
  } finally {
    await Promise.allSettled(showing.map(({ frame }) => frame.call(masking, "unmask")))
  }
}
