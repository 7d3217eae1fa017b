# One recipe for a pull request, a preview and the night. The workflows beside it run it as curbcut.yaml.
version: 1
name: shop
site: http://localhost:3000
# Not run when --site names a preview or production.
serve: npm start
# For "curbcut schedule". A CI system's own schedule does not read it.
schedule: { cron: "30 2 * * *", timeZone: Europe/London, keep: 30 }
steps:
  - crawl: { maxPages: 200 }
  - axe
  - baseline: a11y-baseline.json # Make it with "curbcut run --update-baseline", and commit it.
  - report: [html]
  # Only the nightly job sets the variable.
  - notify: "${CURBCUT_WEBHOOK:-}"
