name: hadvise
description: Review the Hive scripts that a pull request changes or affects, with a plan diff.
inputs:
  token:
    description: A token that may write to pull requests. With a read-only one, findings become annotations.
    default: ${{ github.token }}
  paths:
    description: The files and folders to review, one on each line.
    default: .
  fail-on:
    description: The severity of new finding that fails the step (error, warning or never).
    default: error
  args:
    description: Further arguments for `hadvise review github`, one on each line, such as --profile=hive-3.1.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    # The build runs in the action's own folder, so that nothing in the pull request takes part in it.
    - name: Build hadvise
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        GOWORK: "off"
        CGO_ENABLED: "0"
      run: go build -buildvcs=false -o "$RUNNER_TEMP/hadvise/" ./cmd/hadvise
    # Inputs reach the shell as variables, never as script text.
    - name: Review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        HADVISE_PATHS: ${{ inputs.paths }}
        HADVISE_FAIL_ON: ${{ inputs.fail-on }}
        HADVISE_ARGS: ${{ inputs.args }}
      run: |
        command=("$RUNNER_TEMP/hadvise/hadvise" review github --fail-on "$HADVISE_FAIL_ON")
        while read -r line; do
          if [ -n "$line" ]; then command+=("$line"); fi
        done <<< "$HADVISE_ARGS"$'\n--\n'"$HADVISE_PATHS"
        "${command[@]}"
