# The whole site each night, under "curbcut schedule". It fails nothing, and posts what is new or fixed.
version: 1
site: ./demo/shop
schedule: { cron: "30 2 * * *", timeZone: Europe/London, keep: 30 }
steps:
  - crawl: { maxPages: 1000, rateLimit: 10 }
  - axe
  - gate: none
  - report: [html, csv]
  - notify: "${CURBCUT_WEBHOOK:-}" # Without the variable, nothing is sent.
