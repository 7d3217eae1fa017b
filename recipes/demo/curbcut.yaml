# Audits the demo shop. README.md lists the defects that are planted in it.
version: 1
name: demo-shop
site: ./shop # A folder is served on loopback. For your own site, give its address.
steps:
  - crawl # Follow the links from the home page.
  - axe # Check each page against WCAG 2.2 AA and axe's best practices.
  - gate: { failOn: serious } # Exit with 2 if a violation is serious or critical.
  - report: [html] # Write report.html beside results.json.
