export function median(values: ReadonlyArray<number>): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2
}

/** Each round is divided by its own partner, so that a drift in the machine's speed cancels out. */
export function ratios(values: ReadonlyArray<number>, partners: ReadonlyArray<number>): Array<number> {
  return values.map((value, round) => value / partners[round]!)
}

export function printLine(label: string, text: string): void {
  console.log(`  ${label.padEnd(26)}${text}`)
}

/** The median of the rounds, and their spread if there are several. */
export function printFigure(label: string, rounds: ReadonlyArray<number>, unit: string, digits = 2): void {
  const [middle, least, most] = [median(rounds), Math.min(...rounds), Math.max(...rounds)].map((value) =>
    value.toFixed(digits),
  )
  printLine(label, `${middle} ${unit}${rounds.length > 1 ? ` (${least} to ${most})` : ""}`)
}
