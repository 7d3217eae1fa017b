# Audits a preview once its host reports it as deployed, and comments on that commit's pull request.
name: Accessibility of the preview

on: deployment_status

permissions:
  contents: read
  pull-requests: write

jobs:
  audit:
    if: >-
      github.event.deployment_status.state == 'success' &&
      github.event.deployment_status.environment_url != '' &&
      github.event.deployment.environment != 'production'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: accessibility-preview-${{ github.event.deployment.ref }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The repository that you have Curbcut from, at a tag or a commit.
      - uses: OWNER/curbcut@REF
        with:
          name: preview
          site: ${{ github.event.deployment_status.environment_url }}
          sarif: false
