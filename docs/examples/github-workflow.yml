# Save as .github/workflows/hadvise.yml, with the repository that holds your copy of hadvise.
name: hadvise
on: pull_request
permissions:
  contents: read
  pull-requests: write
# Two jobs at once could both post the same comment.
concurrency:
  group: hadvise-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: YOUR-ORG/hadvise@main
