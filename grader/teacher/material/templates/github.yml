name: Check

on:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: grader-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: python
        uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # The libraries and the sandbox lie outside the checkout, where no commit can put a file.
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/grader
          key: grader-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ hashFiles('.grader/grader/**') }}
      - name: Prepare
        run: bash .grader/ci.sh "$RUNNER_TEMP/grader" prepare
      # Saved before the check, so that a red run fills the cache too.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/grader
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Check
        run: bash .grader/ci.sh "$RUNNER_TEMP/grader" check --format github
