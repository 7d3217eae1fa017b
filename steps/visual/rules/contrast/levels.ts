export type Level = "minimum" | "enhanced"

const RATIOS = { minimum: { large: 3, normal: 4.5 }, enhanced: { large: 4.5, normal: 7 } }

export const requiredOf = (level: Level, isLarge: boolean): number => RATIOS[level][isLarge ? "large" : "normal"]
