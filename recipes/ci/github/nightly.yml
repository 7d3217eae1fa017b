# Audits production each night. The recipe's "notify" posts what has changed.
name: Nightly accessibility

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read
  security-events: write

concurrency: accessibility-nightly

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # What the webhook has been told. It is encrypted by the webhook's address.
      - uses: actions/cache/restore@v6
        with:
          path: .curbcut/memory
          key: curbcut-memory-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: curbcut-memory-
      # The repository that you have Curbcut from, at a tag or a commit.
      - uses: OWNER/curbcut@REF
        with:
          name: nightly
          site: https://www.example.com
        env:
          CURBCUT_WEBHOOK: ${{ secrets.CURBCUT_WEBHOOK }}
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v6
        with:
          path: .curbcut/memory
          key: curbcut-memory-${{ github.run_id }}-${{ github.run_attempt }}
