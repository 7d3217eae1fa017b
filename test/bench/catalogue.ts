// A generated site of any size: a tree of product pages, each with a stylesheet, a script and a few defects.

const BRANCHES = 8
const STYLE = "body{font:16px/1.6 sans-serif;margin:2em}li{padding:6px}.note{color:#999}"
const SCRIPT = 'document.querySelector(".stock").textContent = `${location.pathname.length} in stock`'

const documentOf = (title: string, body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><link rel="stylesheet" href="site.css">` +
  `<main><h1>${title}</h1><p class="stock"></p>${body}</main><script src="site.js"></script>`

const paragraph = (index: number): string => `<p>Part ${index} is <b>sewn</b> by <em>hand</em>, and <i>lasts</i>.</p>`
const paragraphs = (count: number): string => Array.from({ length: count }, (_, index) => paragraph(index)).join("")

function productPage(number: number, count: number): string {
  const children = Array.from({ length: BRANCHES }, (_, index) => number * BRANCHES + index + 1)
  const links = [0, ...children.filter((child) => child < count)].map(
    (to) => `<li><a href="${to}.html">Product ${to}</a>`,
  )
  const defects = '<p class="note">Ships in a week.</p><p><button style="padding:20px"></button></p>'
  return documentOf(`Product ${number}`, `${paragraphs(12)}${defects}<ul>${links.join("")}</ul>`)
}

function sitemapOf(origin: string, count: number): string {
  const urls = Array.from(
    { length: count },
    (_, page) => `<url><loc>${origin}/catalogue/${count}/${page}.html</loc></url>`,
  )
  return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join("")}</urlset>`
}

/** Under `/catalogue/COUNT/`: that many pages from `0.html`, their `sitemap.xml`, and `long.html` of COUNT elements. */
export function catalogueFile({ origin, pathname }: URL): [type: string, body: string] | undefined {
  const [, size, name = ""] = /^\/catalogue\/(\d+)\/(.+)$/.exec(pathname) ?? []
  const count = Number(size)
  if (name === "site.css") return ["text/css", STYLE]
  if (name === "site.js") return ["text/javascript", SCRIPT]
  if (name === "sitemap.xml") return ["application/xml", sitemapOf(origin, count)]
  if (name === "long.html") return ["text/html", documentOf("Long", paragraphs(count / 4))]
  return parseInt(name) < count ? ["text/html", productPage(parseInt(name), count)] : undefined
}
