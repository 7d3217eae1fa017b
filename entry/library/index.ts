// `import ... from "curbcut"`. A check's page code is typed by the DOM.
/// <reference lib="dom" preserve="true" />

export { definePlugin, defineStep } from "./define-plugin.ts"
export { CurbcutError, RecipeError } from "./errors.ts"
export { run } from "./run.ts"
export { testPlugin } from "./test-plugin.ts"

export type * from "./options.ts"
export type { Fixture, PluginTest, Tested } from "./test-plugin.ts"
export type { ElementRef, Frame, PageScope } from "../../schemas/frame.ts"
export type { OptionsOf } from "../../schemas/options.ts"
export type { Problem } from "../../schemas/problem.ts"
export type { Progress } from "../../schemas/progress.ts"
export type { Defect, Device, Journey, Occurrence, Results, Rule, View } from "../../schemas/results.ts"
export type * from "../../schemas/step.ts"
export type { Impact, Standard } from "../../schemas/vocabulary.ts"
