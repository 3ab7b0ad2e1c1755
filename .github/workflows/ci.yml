name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-22.04
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", latest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: bash .ci/run
  # The same setup gives the same findings on every system. Only macOS can contain hooks.
  other-systems:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, hooks: contain }
          - { os: windows-latest, hooks: run }
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: lts/*
      - run: npm ci
      - name: The example's report names the cause
        env:
          HOOKS: ${{ matrix.hooks }}
        run: |
          status=0
          node dist/cli.js --project examples/push-policy --home examples --managed-dir examples \
            --from 2.1.76 --to 2.1.77 --hooks "$HOOKS" --output json=report.json || status=$?
          [ "$status" = 1 ]
          grep -q hook-allow-obeys-rules report.json
      - if: runner.os == 'macOS'
        run: npm run test:quick
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: check
        uses: ./
        with:
          project: examples/push-policy
          from: 2.1.76
          to: 2.1.77
          fail-on: none
      - name: The report names the cause
        env:
          REPORTS: ${{ steps.check.outputs.reports }}
        run: grep -q hook-allow-obeys-rules "$REPORTS/report.json"
