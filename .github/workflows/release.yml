# Publishes a tag to npm, with provenance. docs/releasing.md says how to set it up.
name: Release

on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch:

permissions: {}

concurrency: release

jobs:
  # The tests run downloaded code, so this job cannot publish, and nothing that it builds is published.
  test:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-22.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
      - name: The tag names the package's version
        run: '[ "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)" ]'
      - run: bash .ci/run

  publish:
    needs: test
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Trusted publishing needs npm 11.5.1, which comes with Node 24.
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      # Provenance is refused unless the manifest names the repository that built it.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm publish --provenance --access public
