name: cc-upgrade-check
description: Report the tool calls that end differently under another version of Claude Code
inputs:
  base-ref:
    description: A git ref. The pins of Claude Code there and in the checkout give both releases.
  from:
    description: The release you are on. Default is the installed one, else the one that the project pins.
  to:
    description: The release you move to. Default is the newest known.
  project:
    description: The project's folder, or several, one a line. Default is the checkout.
  workflow:
    description: Workflows that use claude-code-action, one a line, as FILE or FILE#JOB. Default is those changed since base-ref.
  settings:
    description: A file or JSON, as claude --settings takes it.
  plugin-dir:
    description: Folders of plugins to load, one a line.
  surface:
    description: interactive, print or sdk. Default is interactive, and print for a workflow.
  mode:
    description: The permission mode. Default is the one each release starts in.
  managed-dir:
    description: A folder with your organisation's managed settings.
  to-managed-dir:
    description: Other managed settings, for the new release only.
  history:
    description: Transcripts or logs to replay, or folders of them, one a line.
  calls:
    description: A JSON Lines file of calls. Only those are checked.
  hooks:
    description: "`contain` runs hooks in a sandbox; `assume` runs none."
    default: contain
  hook-budget:
    description: Seconds for all hook runs together.
  strict:
    description: Try every spelling of a call, and let each difference count.
    default: "false"
  verify:
    description: Download a release that is newer than the data, and ask it in a sandbox.
    default: "true"
  fail-on:
    description: The kinds of finding that fail the step, with commas.
    default: any
  baseline:
    description: A file of accepted findings. Default is the project's own.
outputs:
  status:
    description: 0 nothing counts, 1 a finding does, 2 bad input, 3 incomplete.
    value: ${{ steps.check.outputs.status }}
  reports:
    description: A folder with report.md, report.sarif, report.json and report.html.
    value: ${{ steps.check.outputs.reports }}
runs:
  using: composite
  # Node starts in the action's own folder, so that nothing of the checkout is installed or run.
  steps:
    - name: Build
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build
    - name: Install the sandbox
      if: (inputs.hooks == 'contain' || inputs.verify == 'true') && runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/install-sandbox.sh"
    - name: Check
      id: check
      shell: bash
      env:
        INPUT_BASE_REF: ${{ inputs.base-ref }}
        INPUT_FROM: ${{ inputs.from }}
        INPUT_TO: ${{ inputs.to }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_WORKFLOW: ${{ inputs.workflow }}
        INPUT_SETTINGS: ${{ inputs.settings }}
        INPUT_PLUGIN_DIR: ${{ inputs.plugin-dir }}
        INPUT_SURFACE: ${{ inputs.surface }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_MANAGED_DIR: ${{ inputs.managed-dir }}
        INPUT_TO_MANAGED_DIR: ${{ inputs.to-managed-dir }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_CALLS: ${{ inputs.calls }}
        INPUT_HOOKS: ${{ inputs.hooks }}
        INPUT_HOOK_BUDGET: ${{ inputs.hook-budget }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
      run: cd "$GITHUB_ACTION_PATH" && node --import tsx scripts/action/main.ts
