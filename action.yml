name: Curbcut
description: Runs an accessibility recipe, reports on the pull request, and fails as the recipe's gate says.
branding: { icon: eye, color: blue }

inputs:
  recipe:
    description: The recipe's file, from the working directory.
    default: curbcut.yaml
  site:
    description: An address or a path to audit in place of the recipe's site, such as a preview.
    default: ""
  working-directory:
    description: Where Curbcut runs, from the workspace.
    default: .
  name:
    description: Tells apart the comments, artifacts and alerts of one workflow's audits. The default is the recipe's path.
    default: ""
  comment:
    description: Keep one comment on the pull request up to date. It needs write access to pull requests.
    default: "true"
  annotations:
    description: Annotate new violations and what was not audited.
    default: "true"
  sarif:
    description: Upload the violations to code scanning. It needs write access to security events.
    default: "true"
  artifact:
    description: Upload the report's folder.
    default: "true"
  cache:
    description: Keep the browser and reusable results between jobs.
    default: "true"
  token:
    description: For the comment and for code scanning. The audit itself never has it.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 passed, 1 could not run, 2 the gate failed, 3 incomplete.
    value: ${{ steps.audit.outputs.exit-code }}
  report:
    description: The folder that holds results.json and the reports.
    value: ${{ steps.prepare.outputs.report }}
  report-url:
    description: Where the uploaded report can be downloaded.
    value: ${{ steps.artifact.outputs.artifact-url }}

# No expression stands in a script: inputs reach it through the environment, as data.
runs:
  using: composite
  steps:
    - id: node
      name: Look for a new enough Node.js
      shell: bash
      run: node "$GITHUB_ACTION_PATH/github-action/main.ts" node 2>/dev/null || true

    - if: steps.node.outputs.supported != 'true'
      uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false

    - id: prepare
      name: Find or build Curbcut
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ACTION_RECIPE: ${{ inputs.recipe }}
        ACTION_NAME: ${{ inputs.name }}
        ACTION_COMMENT: ${{ inputs.comment }}
        ACTION_ANNOTATIONS: ${{ inputs.annotations }}
        ACTION_SARIF: ${{ inputs.sarif }}
        ACTION_ARTIFACT: ${{ inputs.artifact }}
        ACTION_CACHE: ${{ inputs.cache }}
      run: exec node "$GITHUB_ACTION_PATH/github-action/main.ts" prepare

    - id: browser-cache
      if: inputs.cache == 'true' && steps.prepare.outputs.browser-key != ''
      continue-on-error: true
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.prepare.outputs.browser }}
        key: ${{ steps.prepare.outputs.browser-key }}

    - id: browser
      name: Download Chromium
      if: steps.prepare.outputs.browser-key != '' && steps.browser-cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        ACTION_BIN: ${{ steps.prepare.outputs.bin }}
        PLAYWRIGHT_BROWSERS_PATH: ${{ steps.prepare.outputs.browser }}
      run: exec node "$GITHUB_ACTION_PATH/github-action/main.ts" browser

    - if: inputs.cache == 'true' && steps.browser.outputs.installed == 'true'
      continue-on-error: true
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.prepare.outputs.browser }}
        key: ${{ steps.prepare.outputs.browser-key }}

    # Other branches can read a cache. This is .curbcut/cache alone, where no signed-in view is ever written.
    - if: inputs.cache == 'true'
      continue-on-error: true
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.prepare.outputs.results }}
        key: ${{ steps.prepare.outputs.results-key }}
        restore-keys: ${{ steps.prepare.outputs.results-prefix }}

    # This step succeeds whatever the audit finds. The last one gives the exit code.
    - id: audit
      name: Audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ACTION_BIN: ${{ steps.prepare.outputs.bin }}
        ACTION_RECIPE: ${{ inputs.recipe }}
        ACTION_SITE: ${{ inputs.site }}
        ACTION_REPORT: ${{ steps.prepare.outputs.report }}
        ACTION_RESULTS: ${{ steps.prepare.outputs.results }}
        PLAYWRIGHT_BROWSERS_PATH: ${{ steps.prepare.outputs.browser }}
      run: exec node "$GITHUB_ACTION_PATH/github-action/main.ts" audit

    - if: inputs.cache == 'true' && steps.audit.outputs.has-cache == 'true'
      continue-on-error: true
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.prepare.outputs.results }}
        key: ${{ steps.prepare.outputs.results-key }}

    - id: artifact
      if: inputs.artifact == 'true' && steps.audit.outputs.has-results == 'true'
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: curbcut-${{ steps.prepare.outputs.name }}
        path: ${{ steps.prepare.outputs.report }}
        overwrite: true

    - if: inputs.sarif == 'true' && steps.audit.outputs.has-sarif == 'true'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.prepare.outputs.report }}/report.sarif
        category: curbcut-${{ steps.prepare.outputs.name }}
        token: ${{ inputs.token }}

    - name: Write the summary, the annotations and the comment
      continue-on-error: true
      shell: bash
      env:
        ACTION_NAME: ${{ steps.prepare.outputs.name }}
        ACTION_REPORT: ${{ steps.prepare.outputs.report }}
        ACTION_REPORT_URL: ${{ steps.artifact.outputs.artifact-url }}
        ACTION_EXIT_CODE: ${{ steps.audit.outputs.exit-code }}
        ACTION_COMMENT: ${{ inputs.comment }}
        ACTION_ANNOTATIONS: ${{ inputs.annotations }}
        ACTION_TOKEN: ${{ inputs.token }}
      run: exec node "$GITHUB_ACTION_PATH/github-action/main.ts" publish

    - name: Give the audit's exit code
      shell: bash
      env:
        ACTION_EXIT_CODE: ${{ steps.audit.outputs.exit-code }}
      run: exit "${ACTION_EXIT_CODE:-1}"
