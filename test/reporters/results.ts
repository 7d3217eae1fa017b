import type { Defect, Results, View } from "../../schemas/results.ts"

// Results as a run of a small shop would give them, and the pieces to make others.

const SITE = "https://shop.example"

export const view = (path, changes = {}): View => {
  const { device = "desktop", state = "loaded" } = changes
  return { id: `${path} ${device} ${state}`, url: SITE + path, device, state, status: "audited", ...changes }
}

export const occurrence = (where, selector, changes = {}) => ({
  view: where.id,
  selector,
  html: '<button class="cart"><svg viewBox="0 0 24 24">…</svg></button>',
  path: "html > body > header.site > nav > button.cart",
  component: "header nav button.cart",
  message: "Element does not have inner text that is visible to screen readers.",
  ...changes,
})

export const defect = (id, occurrences, changes = {}): Defect => ({
  id,
  rule: "button-name",
  step: "axe",
  kind: "violation",
  impact: "critical",
  title: "Buttons must have discernible text",
  wcag: ["4.1.2"],
  act: ["97a4e1"],
  occurrences,
  ...changes,
})

/** Results whose status, coverage and gate follow from their views and defects. */
export function resultsOf(views, defects = [], changes = {}): Results {
  const count = (status) => views.filter((each) => each.status === status).length
  const skips = Object.groupBy(
    views.filter(({ cause }) => cause),
    ({ cause }) => cause,
  )
  const failing = defects.filter(({ kind, impact }) => kind === "violation" && ["critical", "serious"].includes(impact))
  const passed = failing.length === 0
  const reason = passed ? "No violation is serious or worse." : `${failing.length} violations are serious or worse.`
  return {
    format: 1,
    status: count("failed") + count("partial") > 0 ? "incomplete" : "complete",
    run: {
      id: "20260312-091400-5f2c",
      name: "Fellside Outfitters",
      site: SITE,
      standard: "wcag22aa",
      startedAt: "2026-03-12T09:14:00.000Z",
      finishedAt: "2026-03-12T09:14:41.000Z",
      steps: [
        { name: "crawl", kind: "source", version: 1 },
        { name: "axe", kind: "check", version: 1 },
        { name: "gate", kind: "judge", version: 1 },
      ],
    },
    versions: { curbcut: "0.1.0", chromium: "140.0.7339.16", "axe-core": "4.14.1" },
    gate: { passed, verdicts: [{ step: "gate", passed, reason, defects: failing.map(({ id }) => id) }] },
    coverage: {
      audited: count("audited"),
      partial: count("partial"),
      failed: count("failed"),
      skipped: count("skipped"),
      skippedBy: Object.fromEntries(Object.entries(skips).map(([cause, members]) => [cause, members.length])),
    },
    gaps: [],
    devices: [
      { name: "desktop", viewport: { width: 1280, height: 800 } },
      { name: "iphone", viewport: { width: 390, height: 664 } },
    ],
    notices: [],
    views,
    defects,
    journeys: [],
    ...changes,
  }
}

const products = ["ridge-boots", "wool-socks", "storm-shell", "trail-map", "day-pack", "flask"]
const pages = ["/", "/products", "/cart", ...products.map((name) => `/products/${name}`)]
const audited = pages.flatMap((path) => [view(path), view(path, { device: "iphone" })])
const [home, , listing, , cart] = audited
const searching = view("/products", { state: "search" })
const help = view("/help", {
  status: "partial",
  reason: "The frame https://chat.example/widget did not load, so it was not checked. Run again, or remove the frame.",
  notes: ["A request to /events never ended."],
})
const serverError = "The server answered 503. Check that the site is up, then run again."
const unaudited = [
  view("/checkout", { status: "failed", reason: serverError, foundOn: `${SITE}/cart` }),
  view("/checkout", { status: "failed", reason: serverError, foundOn: `${SITE}/cart`, device: "iphone" }),
  view("/catalogue.pdf", { status: "skipped", cause: "not-html", reason: "It is application/pdf.", foundOn: home.url }),
  ...["/admin", "/admin/orders", "/admin/stock"].map((path) =>
    view(path, { status: "skipped", cause: "excluded", reason: "It matches /admin/**.", foundOn: home.url }),
  ),
]

const pale = {
  html: '<span class="price">£129.00</span>',
  path: "html > body > main > ul.grid > li.card > span.price",
  message: "Element has insufficient color contrast of 2.32 (foreground color: #aaaaaa, background color: #ffffff).",
  measured: {
    foreground: "#aaaaaa",
    background: "#ffffff",
    contrast: 2.32,
    required: "4.5:1",
    fontSize: "10.5pt (14px)",
    fontWeight: "normal",
  },
}

const defects = [
  defect(
    "3fa9c1d27b04",
    [...audited, searching].map((where) => occurrence(where, "header button.cart")),
    {
      fix: [
        "Ensure buttons have discernible text.",
        "Mend any one of these:",
        "- Element does not have inner text that is visible to screen readers",
        "- aria-label attribute does not exist or is empty",
        "- Element has no title attribute",
      ].join("\n"),
      helpUrl: "https://dequeuniversity.com/rules/axe/4.14/button-name",
      evidence: {
        view: home.id,
        selector: "header button.cart",
        node: { role: "button", name: "", ignored: false, properties: { focusable: "true" } },
        screenshot: {
          file: "evidence/header.png",
          width: 480,
          height: 200,
          element: { x: 412, y: 12, width: 44, height: 40 },
        },
      },
    },
  ),
  defect(
    "81be07aa5c3e",
    [
      occurrence(home, "main img.hero", {
        html: '<img class="hero" src="/hills.png">',
        message: "It has no alt attribute.",
      }),
    ],
    {
      rule: "image-alt",
      title: "Images must have alternative text",
      fix: "Ensure <img> elements have alternative text or a role of none or presentation.",
      wcag: ["1.1.1"],
      act: ["23a2a8"],
      evidence: {
        view: home.id,
        selector: "main img.hero",
        image: { file: "evidence/hills.png", url: `${SITE}/hills.png` },
      },
    },
  ),
  defect(
    "c47d90e1f6a8",
    [1, 2, 3].map((n) =>
      occurrence(listing, `li.card:nth-child(${n}) > .price`, {
        ...pale,
        html: `<span class="price">£${n}29.00</span>`,
      }),
    ),
    {
      rule: "color-contrast",
      impact: "serious",
      title: "Elements must meet minimum color contrast ratio thresholds",
      fix: "Ensure the contrast between foreground and background colors meets WCAG 2 AA minimum thresholds.",
      wcag: ["1.4.3"],
      act: ["afw4f7", "09o5cg"],
      evidence: {
        view: listing.id,
        selector: "li.card:nth-child(2) > .price",
        screenshot: {
          file: "evidence/header.png",
          width: 480,
          height: 200,
          element: { x: 184, y: 170, width: 54, height: 16 },
        },
      },
    },
  ),
  defect(
    "5d02b8c3e971",
    [occurrence(cart, "main > h4", { html: "<h4>Total</h4>", message: "Heading order invalid." })],
    {
      rule: "heading-order",
      impact: "moderate",
      title: "Heading levels should only increase by one",
      wcag: [],
      act: [],
    },
  ),
  defect("e6a1447f20bd", [occurrence(help, "#faq th", { html: "<th></th>", message: "The header is empty." })], {
    rule: "empty-table-header",
    impact: "minor",
    title: "Table header text should not be empty",
    wcag: [],
    act: [],
  }),
  defect(
    "9b73f5d0a412",
    [occurrence(home, ".banner h1", { html: "<h1>Made for rain</h1>", message: "The background is an image." })],
    {
      rule: "color-contrast",
      kind: "review",
      impact: "serious",
      title: "Elements must meet minimum color contrast ratio thresholds",
      wcag: ["1.4.3"],
      act: [],
    },
  ),
]

export const shop = resultsOf([...audited, searching, help, ...unaudited], defects, {
  gaps: [{ step: "sitemap", message: "/sitemap-blog.xml answered 500, so its pages are unknown." }],
  notices: [{ step: "crawl", message: "robots.txt asks for 1 s between requests, which slowed the run." }],
  journeys: [
    { name: "browse", step: "flow", device: "desktop", views: [], outcome: "achieved" },
    {
      name: "buy boots",
      step: "flow",
      device: "iphone",
      user: "member",
      views: [],
      outcome: "blocked",
      reason: "No button is named Pay.",
    },
  ],
})
export const clean = resultsOf(audited)
export const incomplete = resultsOf([...audited, help, ...unaudited])
export const brokenOff = resultsOf([home], [], {
  status: "failed",
  error: "The disk is full. Free some space, then resume.",
})

/** `defectCount` defects with `each` occurrences, spread over 1,000 pages. No two occurrences share their markup. */
export function large(defectCount, each) {
  const views = Array.from({ length: 1000 }, (_, n) => view(`/page-${n}`))
  const many = Array.from({ length: defectCount }, (_, d) => {
    const occurrences = Array.from({ length: each }, (__, o) =>
      occurrence(views[(d + o) % views.length], `#part-${d} > .row-${o}`, {
        html: `<button data-n="${d}-${o}"></button>`,
      }),
    )
    return defect(`d${d}`, occurrences, { rule: `rule-${d % 20}` })
  })
  return resultsOf(views, many)
}

/** Results with `text` wherever a page, a server or a plugin has a say. */
export function saying(text, url = `${SITE}/${text}`) {
  const page = view("/", { url, title: text, device: text, state: text, notes: [text] })
  const failed = view("/down", { url, status: "failed", reason: text, foundOn: url })
  const skipped = view("/out", { url, status: "skipped", cause: "dead", reason: text, foundOn: url })
  const measured = { foreground: text, background: text, [text]: text }
  const said = { html: text, path: text, message: text, frame: text, measured }
  const node = { role: text, name: text, ignored: true, properties: { [text]: text } }
  const occurrences = Array.from({ length: 8 }, (_, n) =>
    occurrence(page, text + " ".repeat(n), { ...said, html: text + n }),
  )
  const evidence = { view: page.id, selector: text, node, image: { file: "evidence/hills.png", url } }
  const words = {
    rule: text,
    step: text,
    title: text,
    fix: `${text}\n- ${text}`,
    helpUrl: url,
    wcag: [text],
    act: [text],
  }
  const results = resultsOf([page, failed, skipped], [defect(text, occurrences, { ...words, evidence })], {
    gaps: [{ message: text }],
    notices: [{ step: text, message: text }],
    journeys: [{ name: text, step: text, device: text, user: text, views: [], outcome: "blocked", reason: text }],
    versions: { [text]: text },
  })
  return { ...results, run: { ...results.run, name: text, site: url } }
}
