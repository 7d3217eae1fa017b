# Audits each pull request. The recipe's "serve" starts the application.
name: Accessibility

on:
  pull_request:
  # Code scanning compares with the default branch, and pull requests start from its cache.
  push:
    branches: [main]

permissions:
  contents: read
  actions: read
  pull-requests: write
  security-events: write

concurrency:
  group: accessibility-${{ github.ref }}
  cancel-in-progress: true

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - run: npm run build --if-present
      # The repository that you have Curbcut from, at a tag or a commit.
      - uses: OWNER/curbcut@REF
