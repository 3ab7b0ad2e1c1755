# Replays the recordings on new releases of Claude Code, and releases this package when nothing moved.
# Otherwise it opens a pull request with what it found.
name: Catch up

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions: {}

concurrency: catch-up

jobs:
  # Runs downloaded code, so it has no token that can write.
  replay:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    permissions:
      contents: read
    outputs:
      status: ${{ steps.catch-up.outputs.status }}
      releasable: ${{ steps.releasable.outputs.answer }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: lts/*
      - name: Install the sandbox
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat jq
          # Ubuntu keeps bubblewrap from making user namespaces.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - name: Replay the recordings on newer releases
        id: catch-up
        run: |
          mkdir "$RUNNER_TEMP/result"
          status=0
          npm run -s catch-up > "$RUNNER_TEMP/result/log" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          sed 's/^/    /' "$RUNNER_TEMP/result/log" | tee -a "$GITHUB_STEP_SUMMARY"
          npm run -s docs:changes
          git add changelog-data docs/changes.md
          git diff --cached > "$RUNNER_TEMP/result/patch"
      - name: Test the extended data
        id: test
        continue-on-error: true
        run: git diff --cached --quiet || npm test
      # Upgrade steps that wait in the changelog need a version number that a person chose.
      - name: Decide whether to release
        id: releasable
        if: steps.catch-up.outputs.status == '0' && steps.test.outcome == 'success'
        run: |
          if [ -s "$RUNNER_TEMP/result/patch" ] && ! grep -q '^## Unreleased' CHANGELOG.md; then
            echo answer=true >> "$GITHUB_OUTPUT"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: result
          path: ${{ runner.temp }}/result

  release:
    needs: replay
    if: needs.replay.outputs.releasable == 'true' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      actions: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: result
          path: ${{ runner.temp }}/result
      - name: Tag the extended data, and start its release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git apply --index --include='changelog-data/*' --include=docs/changes.md "$RUNNER_TEMP/result/patch"
          tag=$(npm version patch --no-git-tag-version --ignore-scripts)
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -am "Cover Claude Code $(jq -r last changelog-data/releases.json)"
          git tag "$tag"
          git push --atomic origin HEAD:main "$tag"
          # A push with the workflow's own token starts no other workflow.
          gh workflow run release.yml --ref "$tag"

  propose:
    needs: replay
    if: needs.replay.outputs.releasable != 'true'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: result
          path: ${{ runner.temp }}/result
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          [ -s "$RUNNER_TEMP/result/patch" ] || exit 0
          git switch -c catch-up
          git apply --index --include='changelog-data/*' --include=docs/changes.md "$RUNNER_TEMP/result/patch"
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -m 'Catch up with new releases'
          git push --force origin catch-up
          sed 's/^/    /' "$RUNNER_TEMP/result/log" | head -c 60000 > "$RUNNER_TEMP/body"
          if [ "$(gh pr list --head catch-up --json number --jq length)" = 0 ]; then
            gh pr create --head catch-up --title 'Catch up with new releases' --body-file "$RUNNER_TEMP/body"
          else
            gh pr edit catch-up --body-file "$RUNNER_TEMP/body"
          fi
      - name: Fail when a release needs a maintainer
        if: needs.replay.outputs.status != '0'
        run: exit 1
