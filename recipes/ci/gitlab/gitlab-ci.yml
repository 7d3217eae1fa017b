# Jobs for a merge request, a preview and a nightly run. Curbcut is one of the project's devDependencies.

.curbcut:
  image: node:24
  variables:
    PLAYWRIGHT_BROWSERS_PATH: $CI_PROJECT_DIR/.curbcut-browser
  before_script:
    - npm ci
    - npx --no -- playwright install --with-deps --only-shell chromium
  cache:
    - &browser
      key: { prefix: curbcut-browser, files: [package-lock.json] }
      paths: [.curbcut-browser]
      when: always
    # Never the rest of .curbcut, which holds signed-in views.
    - &results
      key: curbcut-results-$CI_JOB_NAME_SLUG
      paths: [.curbcut/cache]
      when: always
  artifacts:
    when: always
    access: developer
    paths: [curbcut-report]
    reports:
      codequality: curbcut-report/gl-code-quality-report.json
      junit: curbcut-report/junit.xml

# The recipe's "serve" starts the application. The default branch's report is what a merge request is compared with.
accessibility:
  extends: .curbcut
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - npm run build --if-present
    - npx --no -- curbcut run --report html,gitlab,junit

# The job that deploys the preview passes PREVIEW_URL on, in a dotenv report.
accessibility-preview:
  extends: .curbcut
  stage: .post
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - npx --no -- curbcut run --site="$PREVIEW_URL" --report html,gitlab,junit

# Add a pipeline schedule, and give it the variable CURBCUT_WEBHOOK.
accessibility-nightly:
  extends: .curbcut
  resource_group: accessibility-nightly
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  cache:
    - *browser
    - *results
    # What the webhook has been told. It is encrypted by the webhook's address.
    - key: curbcut-memory
      paths: [.curbcut/memory]
      when: always
  script:
    - npx --no -- curbcut run --site=https://www.example.com --report html,gitlab,junit
