import type { DeviceMap } from "../schemas/device/options.ts"

// What the form offers, in a designer's words.

export interface Choice {
  readonly value: string
  readonly label: string
  readonly hint: string
}

export const DEVICES: ReadonlyArray<Choice & { readonly device: string | DeviceMap }> = [
  { value: "desktop", label: "Desktop", hint: "A laptop’s window", device: "desktop" },
  {
    value: "dark",
    label: "Desktop, dark",
    hint: "The site’s dark theme",
    device: { name: "desktop dark", colorScheme: "dark" },
  },
  { value: "iphone", label: "iPhone", hint: "The size of an iPhone 15", device: "iphone" },
  { value: "android", label: "Android phone", hint: "The size of a Pixel 7", device: "android" },
  { value: "tablet", label: "Tablet", hint: "The size of an iPad Mini", device: "iPad Mini" },
]

/** Each value is the name of a step. */
export const CHECKS: ReadonlyArray<Choice> = [
  { value: "axe", label: "Essentials", hint: "Labels, image text, headings and colour contrast, by axe" },
  { value: "keyboard", label: "Keyboard", hint: "Traps, focus that cannot be seen, and what needs a mouse" },
  { value: "visual", label: "Visual", hint: "Text on pictures, zoom, narrow screens and motion" },
  { value: "content", label: "Content", hint: "Language, titles, links, tables and media" },
  { value: "screen-reader", label: "Screen reader", hint: "What a screen reader says of each page and defect" },
]
