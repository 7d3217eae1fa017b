export * from "../../../schemas/dom.ts"
