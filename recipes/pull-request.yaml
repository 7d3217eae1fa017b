# A gate that fails on new defects alone. Accept today's with --update-baseline, and commit the file.
# In CI, --site names the preview. ci/ has the jobs for GitHub and GitLab.
version: 1
site: ./demo/shop
steps:
  - pages: [/, /products/, /checkout/] # One page of each template keeps it quick.
  - axe
  - baseline: a11y-baseline.json
  - gate: { failOn: serious }
  - report: [html, summary, sarif]
