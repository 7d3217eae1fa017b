export const READERS = {
  voiceover: { title: "VoiceOver", platform: "darwin", system: "macOS" },
  nvda: { title: "NVDA", platform: "win32", system: "Windows" },
  orca: { title: "Orca", platform: "linux", system: "Linux" },
} as const

export type ReaderName = keyof typeof READERS

const NAMES = Object.keys(READERS) as Array<ReaderName>

/** The reader of that name, in any letter case, or without a name the platform's. */
export function chooseReader(name: string | undefined, platform: string): ReaderName {
  const native = NAMES.find((each) => READERS[each].platform === platform)
  const chosen = name === undefined ? native : NAMES.find((each) => each === name.toLowerCase())
  if (chosen === undefined && name !== undefined) {
    throw new Error(`There is no screen reader named "${name}". Choose one of ${NAMES.join(", ")}.`)
  }
  if (chosen === undefined || native === undefined) {
    throw new Error(`No real screen reader can be driven on ${platform}. Use the virtual one, "screen-reader".`)
  }
  if (chosen !== native) {
    const { title, system } = READERS[chosen]
    throw new Error(
      `${title} runs on ${system} alone. Run this there, or name no reader to use ${READERS[native].title}.`,
    )
  }
  return chosen
}
