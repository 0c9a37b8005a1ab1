# Add to .gitlab-ci.yml, with the address of your copy of hadvise.
.hadvise:
  image: golang:1.26
  variables:
    HADVISE_SOURCE: https://gitlab.example.com/YOUR-GROUP/hadvise.git
  before_script:
    - git clone --depth 1 "$HADVISE_SOURCE" /tmp/hadvise
    - go -C /tmp/hadvise install ./cmd/hadvise

hadvise-review:
  extends: .hadvise
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # Two jobs at once could both post the same comment.
  resource_group: hadvise-$CI_MERGE_REQUEST_IID
  script:
    - hadvise review gitlab

# Optional. The widget compares with the target branch's report, so the job runs there too.
hadvise-code-quality:
  extends: .hadvise
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - hadvise --format gitlab --fail-on never . > code-quality.json
  artifacts:
    reports:
      codequality: code-quality.json
