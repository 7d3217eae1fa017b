import * as fc from "fast-check"

// Pages whose CSS makes it hard to tell what lies on what: the ground on which a shortcut would go wrong.

const pixels = (min: number, max: number) => fc.integer({ min, max }).map((value) => `${value}px`)
const oneOf = (...values: Array<string>) => fc.constantFrom(...values)
const joined = (...parts: Array<string | fc.Arbitrary<string>>) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((texts) => texts.join(""))

const COLOR = oneOf(
  "#000",
  "#222",
  "#fff",
  "#eee",
  "#767676",
  "#777",
  "#036",
  "#fd0",
  "#0008",
  "#fff8",
  "oklch(70% 0.1 200)",
)
const OFFSET = pixels(-40, 60)

const PAINT = fc.oneof(
  joined("color:", COLOR),
  joined("background:", COLOR),
  joined("background:", COLOR, ";color:", COLOR),
  oneOf(
    "background:#111;color:#fff",
    "background:#fff;color:#111",
    "padding:8px",
    "display:inline-block",
    "position:relative",
  ),
)
const ODDITY = fc.oneof(
  joined("position:", oneOf("relative", "absolute", "sticky", "fixed"), ";top:", OFFSET, ";left:", OFFSET),
  joined("position:relative;z-index:", oneOf("-1", "0", "2")),
  joined("margin-", oneOf("top", "left", "bottom"), ":", OFFSET),
  joined("float:", oneOf("left", "right"), oneOf("", ";position:relative", ";transform:scale(1)")),
  joined(
    "overflow:",
    oneOf("hidden", "auto", "clip", "scroll", "hidden auto"),
    ";height:",
    pixels(0, 60),
    ";width:",
    pixels(10, 300),
  ),
  joined(oneOf("height", "width", "line-height", "font-size", "text-indent"), ":", pixels(0, 40)),
  joined("display:", oneOf("flex", "grid", "inline", "block", "contents", "table", "inline-flex", "none")),
  oneOf(
    "opacity:.5",
    "opacity:0",
    "mix-blend-mode:difference",
    "filter:invert(1)",
    "isolation:isolate",
    "contain:paint",
    "transform:rotate(8deg)",
    "translate:20px 10px",
    "clip-path:inset(50%)",
    "visibility:hidden",
    "visibility:visible",
    "text-shadow:0 0 2px #fff",
    "-webkit-text-stroke:1px #fff",
    "-webkit-text-fill-color:#ddd",
    "z-index:-1",
    "z-index:1",
    "background:linear-gradient(#000,#fff)",
    "white-space:nowrap",
    "columns:2",
    "writing-mode:vertical-rl",
    "direction:rtl",
    "text-decoration:none",
    "pointer-events:none",
    "content-visibility:hidden",
    "width:max-content",
    "letter-spacing:0 !important",
    "font-weight:bold;font-size:19px",
  ),
)
const STYLE = fc
  .array(fc.oneof({ arbitrary: PAINT, weight: 3 }, ODDITY), { maxLength: 2 })
  .map((parts) => parts.join(";"))
const ATTRIBUTES = joined(
  ' style="',
  STYLE,
  '"',
  fc.oneof({ arbitrary: fc.constant(""), weight: 12 }, oneOf(' class="veil"', ' class="dot"', ' aria-hidden="true"')),
)
const TEXT = oneOf(
  "Boots",
  "A longer sentence that may well wrap on to a second line of its box",
  "x",
  "(",
  "→",
  "山靴",
  "😀",
  "&nbsp;",
)
const element = (tag: string, inside: fc.Arbitrary<string>, attributes = "") =>
  joined(`<${tag}${attributes}`, ATTRIBUTES, ">", inside, `</${tag}>`)
const several = (part: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(" "))

const INLINE = fc.oneof(
  { arbitrary: TEXT, weight: 3 },
  element("span", TEXT),
  element("b", element("code", TEXT)),
  element("a", TEXT, ' href="/one"'),
  element("a", element("span", TEXT), ' href="/two"'),
  joined('<a href="/three" style="text-decoration:none;color:#333">', element("code", element("i", TEXT)), "</a>"),
  joined('<a href="/four" style="text-decoration:none;', STYLE, '">', TEXT, "</a>"),
  element("button", TEXT),
  element("button", TEXT, ' aria-label="Close"'),
  joined('<input aria-label="Name" value="Name"', ATTRIBUTES, ">"),
)

/** Boxes with more in them than they show, as a sidebar or a listing has. */
const PANE = joined(
  oneOf(
    "overflow:auto;height:70px",
    "overflow-y:scroll;max-height:150px",
    "overflow:auto hidden;white-space:nowrap;width:200px",
  ),
  oneOf("", ";position:sticky;top:0", ";position:relative", ";float:left;width:300px", ";background:#fff"),
)

function block(depth: number): fc.Arbitrary<string> {
  const line = element("p", several(INLINE, 4))
  if (depth === 0) return line
  const inner = several(block(depth - 1), 3)
  return fc.oneof(
    line,
    { arbitrary: element("div", inner), weight: 4 },
    joined('<div style="', PANE, ";", STYLE, '">', element("div", inner), inner, "</div>"),
    joined(
      '<div style="float:left;width:100%;',
      STYLE,
      '"><div style="margin-left:200px">',
      line,
      "</div></div>",
      '<div style="width:190px;',
      oneOf("float:left;margin-left:-100%", "float:left;margin-left:-100%;position:sticky;top:0", "position:absolute"),
      '">',
      inner,
      "</div>",
    ),
    element("ul", several(element("li", INLINE), 4)),
    element(
      "table",
      joined(
        oneOf("", "<col><col>"),
        element("colgroup", fc.constant("<col>")),
        "<tr>",
        element("td", INLINE, ' rowspan="2"'),
        element("td", INLINE),
        "<tr>",
        element("td", INLINE),
      ),
    ),
    element(
      "div",
      joined(
        '<template shadowrootmode="open">',
        element("div", fc.constant("Host <slot></slot>")),
        "</template>",
        line,
      ),
    ),
  )
}

const SHEET = '.veil::before{content:"";position:absolute;inset:0;background:#0004} .dot::after{content:"•"}'
const ROOT = fc.oneof(
  { arbitrary: fc.constant(""), weight: 3 },
  PAINT,
  oneOf("height:100%", "overflow-y:scroll", "height:100%;overflow:auto"),
)

const PAGE = joined(
  '<!doctype html><html lang="en" style="',
  ROOT,
  `"><meta charset="utf-8"><title>Awkward</title><style>${SHEET}</style>`,
  '<body style="',
  ROOT,
  '"><main><h1>Awkward</h1>',
  several(block(3), 8),
  "</main>",
  block(0),
)

export const awkwardPages = (count: number, seed: number): Promise<Array<string>> | Array<string> =>
  fc.sample(PAGE, { numRuns: count, seed, unbiased: true })
