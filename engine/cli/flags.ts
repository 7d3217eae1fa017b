import * as Argument from "effect/cli/Argument"
import * as Flag from "effect/cli/Flag"
import * as Option from "effect/Option"

// The kinds of flag and argument, and the flags that several commands share.

/** An unset shell variable gives an empty word, which as a path would mean the working folder. */
const isGiven = (text: string): boolean => text.trim() !== ""
const expectedText = (): string => "a value that is not empty"

const orUndefined = <A>(flag: Flag.Flag<A>, description: string): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.withDescription(description), Flag.optional, Flag.map(Option.getOrUndefined))

const someText = (name: string, metavar: string): Flag.Flag<string> =>
  Flag.String(name).pipe(Flag.withMetavar(metavar), Flag.filter(isGiven, expectedText))

export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withDefault(false))

export const textFlag = (name: string, metavar: string, description: string): Flag.Flag<string | undefined> =>
  orUndefined(someText(name, metavar), description)

export const requiredFlag = (name: string, metavar: string, description: string): Flag.Flag<string> =>
  Flag.withDescription(someText(name, metavar), description)

export const repeatedFlag = (name: string, metavar: string, description: string): Flag.Flag<ReadonlyArray<string>> =>
  someText(name, metavar).pipe(Flag.withDescription(description), Flag.atLeast(0))

/** May be repeated, and each value may be a list with commas. */
export const listFlag = (name: string, metavar: string, description: string): Flag.Flag<ReadonlyArray<string>> =>
  Flag.map(repeatedFlag(name, metavar, description), (values) =>
    values.flatMap((value) => value.split(",").map((item) => item.trim())).filter(isGiven),
  )

export function countFlag(name: string, description: string, least = 1): Flag.Flag<number | undefined> {
  const isEnough = (count: number): boolean => count >= least
  const flag = Flag.Int(name).pipe(
    Flag.withMetavar("N"),
    Flag.filter(isEnough, () => `a whole number, ${least} or more`),
  )
  return orUndefined(flag, description)
}

export function choiceFlag<const Choices extends ReadonlyArray<string>>(
  name: string,
  choices: Choices,
  description: string,
): Flag.Flag<Choices[number] | undefined> {
  return orUndefined(Flag.Literals(name, choices), description)
}

/** Required, unless it has a `fallback`. */
export function argument(name: string, description: string, fallback?: string): Argument.Argument<string> {
  const text = Argument.String(name).pipe(Argument.withDescription(description), Argument.filter(isGiven, expectedText))
  return fallback === undefined ? text : Argument.withDefault(text, fallback)
}

export const anyNumberOf = (each: Argument.Argument<string>): Argument.Argument<ReadonlyArray<string>> =>
  Argument.variadic(each)

export const json: Flag.Flag<boolean> = toggle("json", "Print the result as JSON, and nothing else, on standard output")

export const DEFAULT_OUT = "curbcut-report"

export const out: Flag.Flag<string> = someText("out", "DIR").pipe(
  Flag.withDescription("The folder for results.json and the reports"),
  Flag.withDefault(DEFAULT_OUT),
)
