import { describe, expect, test } from 'vitest';
import { check, supports } from '../../src/index.js';
import { makeProject } from '../support/project.js';

const SCRIPT = '"$CLAUDE_PROJECT_DIR"/hook.sh';
const on = (event, matcher, fields = {}) => ({
  [event]: [{ matcher, hooks: [{ type: 'command', command: SCRIPT, ...fields }] }],
});

async function run(settings, script, [from, to], { files, ...options } = {}) {
  const project = makeProject(settings, { 'hook.sh': `#!/bin/sh\n${script}\n`, ...files });
  const report = await check({ ...project.options, history: false, from: `2.1.${from}`, to: `2.1.${to}`, ...options });
  const counting = report.findings.filter(({ counts }) => counts);
  return { report, counting, causes: counting.map(({ cause }) => cause), runs: report.checked.hookRuns };
}

describe('what a hook gets', () => {
  const agent = { hooks: on('PostToolUse', 'Task|Skill') };
  const RANGE = [197, 198];

  test('a hook that answers otherwise relies on what is lost, whatever its text names', async () => {
    const { counting, report } = await run(agent, 'grep -q "Looks fine" || exit 2', [190, 205]);
    expect(counting).toMatchObject([{ cause: 'agent-result-leaves-hooks', release: '2.1.198', kind: 'stops-working' }]);
    expect(report.target.safe).toBe('2.1.197');
  });

  test('a hook that only logs relies on the field that it names', async () => {
    const { counting } = await run(agent, 'jq .tool_response.totalTokens >> log', RANGE);
    expect(counting[0].examples[0].text).toBe('this PostToolUse hook, for Agent: tool_response.totalTokens');
  });

  test.each([
    ['reads only what stays', 'grep -o subagent_type'],
    ['prints its input back', 'cat'],
    ['prints something else on every run', 'echo $$'],
    ['names the field only in a comment', '# tool_response.totalTokens'],
    ['is written for both sides', 'grep -q async_launched || jq .tool_response.totalTokens >> log'],
  ])('a hook that %s is quiet', async (_, script) => {
    expect((await run(agent, script, RANGE)).report.status).toBe('unchanged');
  });

  test.each([
    ['npx tsc', ['agent-result-leaves-hooks']],
    ['grep -q async_launched || npx tsc', []],
  ])('a hook for subagents alone that does %s', async (script, causes) => {
    expect((await run({ hooks: on('PostToolUse', 'Agent|Task') }, script, RANGE, { hooks: 'assume' })).causes).toEqual(
      causes,
    );
  });

  test('a hook that only shows a reworded message is worth knowing', async () => {
    const script = `: .message; grep -o 'Claude[^"]*'`;
    const { findings } = (await run({ hooks: on('Notification') }, script, [140, 144])).report;
    const levels = findings.filter(({ cause }) => cause === 'prompt-notification-omits-tool').map(({ level }) => level);
    expect(levels).toEqual(['worth-knowing']);
  });

  test('a SessionStart hook is run with a file for its variables', async () => {
    const script = 'set -u; echo "export A=1" >> "$CLAUDE_ENV_FILE"; printf %010001d 0';
    expect((await run({ hooks: on('SessionStart') }, script, [88, 89])).causes).toEqual(['long-hook-context-is-cut']);
  });

  test('a hook for all tools that names a common word is not taken to mean this one', async () => {
    const script = 'jq ".tool_input.content, .tool_response.stdout" >> log 2>&1; true';
    expect((await run({ hooks: on('PostToolUse', '*') }, script, RANGE)).causes).toEqual([]);
  });

  test('a hook that can be neither run nor read makes the answer incomplete', async () => {
    const hooks = { PostToolUse: [{ matcher: '*', hooks: [{ type: 'http', url: 'https://example.com/' }] }] };
    expect((await run({ hooks }, '', RANGE)).report.status).toBe('incomplete');
    expect((await run({ hooks }, '', [199, 200])).report.status).toBe('unchanged');
  });

  test('no hook is run where nothing touches its event and tool', async () => {
    expect(await run({ hooks: on('PostToolUse', 'Edit|Write') }, 'exit 2', [96, 358])).toMatchObject({
      runs: 0,
      causes: [],
    });
  });

  test('a field that is only added counts on the way back alone', async () => {
    const settings = { hooks: on('PostToolUse', 'Bash') };
    expect((await run(settings, 'grep -q duration_ms', [118, 124])).causes).toEqual([]);
    expect((await run(settings, 'grep -q duration_ms', [124, 118])).causes).toEqual(['hooks-get-more-input']);
  });

  test.each([
    ['printf "\\a" > /dev/tty', 'interactive', ['hooks-lose-terminal']],
    ['printf "\\a" > /dev/tty', 'print', []],
    ['printf "\\a" > /dev/$(ps -o tty= -p $PPID) || printf "\\a" > /dev/tty', 'interactive', []],
  ])('%s on %s', async (script, surface, causes) => {
    expect((await run({ hooks: on('Notification') }, script, [138, 139], { surface })).causes).toEqual(causes);
  });

  test('a terminal that a helper script opens', async () => {
    const files = { 'hook.sh': '#!/bin/sh\n"$HERE/lib/notify.sh"\n', 'lib/notify.sh': 'printf x > /dev/tty\n' };
    const { options } = makeProject({ hooks: on('Notification') }, files);
    const { findings } = await check({ ...options, history: false, from: '2.1.138', to: '2.1.139' });
    expect(findings.filter(({ counts }) => counts)).toMatchObject([{ cause: 'hooks-lose-terminal' }]);
  });

  const MCP = ['PreToolUse', 'mcp__.*', [274, 273]];
  const STOP = ['Stop', undefined, [145, 144]];
  const PROMPT = ['UserPromptSubmit', undefined, [196, 195]];

  test.each([
    ['[ "$(jq -r .mcp_server.name)" = db ] && exit 2; exit 0', ...MCP, 'hooks-get-mcp-server'],
    ['[ "$(jq ".background_tasks | length")" -gt 0 ] && exit 2; exit 0', ...STOP, 'stop-hooks-get-background-tasks'],
    ['jq -r .prompt_id >> log', ...PROMPT, 'hooks-get-prompt-id'],
    [`: 'log(data["prompt_id"])'`, ...PROMPT, 'hooks-get-prompt-id'],
  ])('going back loses the field that is read in %s', async (script, event, matcher, range, cause) => {
    const settings = { hooks: on(event, matcher) };
    expect((await run(settings, script, range)).causes).toEqual([cause]);
    expect((await run(settings, script, range.toReversed())).causes).toEqual([]);
    const { options } = makeProject(settings, { 'hook.sh': `#!/bin/sh\n${script}\n` });
    expect((await supports(options)).oldest).toBe(`2.1.${range[0]}`);
  });

  test.each([
    `jq -r '.prompt_id // empty' >> log 2>&1; true`,
    `: 'data.get("prompt_id", "")'`,
    `: 'data.prompt_id ?? ""'`,
    `: 'if "prompt_id" in data: log(data["prompt_id"])'`,
    'prompt_id=1',
  ])('going back is quiet for %s', async (script) => {
    expect((await run({ hooks: on('UserPromptSubmit') }, script, [196, 195])).causes).toEqual([]);
  });

  test.each([
    String.raw`jq -r "select(.tool_name==\"Agent\")|.tool_response.content[0].text" >> log`,
    '[ "$tool" = Agent ] && jq .tool_response.content >> log; true',
    'case $tool in Agent|Task) jq .tool_response.content >> log ;; esac',
    `jq '.result // .tool_response.totalTokens' >> log`,
  ])('a hook for all tools relies on the result in %s', async (script) => {
    expect((await run({ hooks: on('PostToolUse', '*') }, script, RANGE)).causes).toEqual(['agent-result-leaves-hooks']);
  });

  describe.each(['', '.claude/hooks/'])('a module that is imported in ./%s', (folder) => {
    const causesOf = async (event, main, module, code, range) => {
      const [name, imports] = main;
      const files = { [folder + name]: imports, [folder + module]: code };
      return (await run({ hooks: on(event, undefined, { command: `run ${folder}${name}` }) }, '', range, { files }))
        .causes;
    };

    test.each([
      [['n.py', 'from bell import ring'], 'bell.py'],
      [['n.py', 'import lib.bell'], 'lib/bell.py'],
      [['n.js', "require('./bell')"], 'bell.js'],
    ])('by %j counts as the hook', async (main, module) => {
      expect(await causesOf('Notification', main, module, 'open("/dev/tty")', [138, 139])).toEqual([
        'hooks-lose-terminal',
      ]);
      expect(await causesOf('PostToolUse', main, module, 'd.tool_response.totalTokens', RANGE)).toEqual([
        'agent-result-leaves-hooks',
      ]);
    });

    test('is not taken to read the input where it has a common word', async () => {
      expect(await causesOf('Stop', ['n.py', 'import llm'], 'llm.py', 'ask(model="small")', [358, 300])).toEqual([]);
    });

    test('by nothing does not', async () => {
      expect(await causesOf('Notification', ['n.py', 'pass'], 'bell.py', 'open("/dev/tty")', [138, 139])).toEqual([]);
    });
  });

  test('a plain word that is not read as a field names none on the way back', async () => {
    const script = 'from __future__ import annotations; d["tool_input"]';
    const settings = { hooks: on('PostToolUse', 'AskUserQuestion') };
    expect((await run(settings, script, [200, 150], { hooks: 'assume' })).causes).toEqual([]);
    const reading = `${script}["annotations"]`;
    expect((await run(settings, reading, [200, 150], { hooks: 'assume' })).causes).toEqual(['hooks-get-more-input']);
  });

  test('a hook that no release runs loses nothing', async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'prompt', prompt: 'Say hello' }] }] };
    expect((await run({ hooks }, '', [212, 213])).report.status).toBe('unchanged');
  });

  test('a variable that is no longer inherited counts unless the hook sets it', async () => {
    const settings = { hooks: on('SessionEnd') };
    expect((await run(settings, 'echo $OTEL_EXPORTER_OTLP_ENDPOINT', [126, 128])).causes).toEqual([
      'hooks-lose-telemetry-variables',
    ]);
    expect((await run(settings, 'OTEL_SERVICE_NAME=hook true', [126, 128])).causes).toEqual([]);
  });

  test.each([
    ['case $(jq -r .source) in resume) touch seen ;; esac', ['forks-start-as-fork']],
    [`jq '{"resume": "Welcome back"}[.source]' > log # or resume`, []],
  ])('a changed name counts where it is compared with: %s', async (script, causes) => {
    expect((await run({ hooks: on('SessionStart') }, script, [212, 213])).causes).toEqual(causes);
  });

  test.each([
    ['case $(jq -r .message) in *"needs your attention"*) afplay ask ;; esac', ['prompt-notification-omits-tool']],
    [`: 'if "permission to use" in data["message"]: ring()'`, ['prompt-notification-omits-tool']],
    ['jq -r .message | grep -q "your permission to" && afplay ask; true', ['prompt-notification-omits-tool']],
    [`jq '.message // "Claude Code needs your attention"' > /dev/null`, []],
    ['case $(jq -r .message) in *"waiting for your input"*) afplay idle ;; esac', []],
  ])('a changed text counts where a phrase of it is sought: %s', async (script, causes) => {
    expect((await run({ hooks: on('Notification') }, script, [140, 144])).causes).toEqual(causes);
  });

  test('a second Read loses its content, and to get it back is no loss', async () => {
    const settings = { hooks: on('PostToolUse', 'Read') };
    const script = 'grep -q numLines || exit 2';
    expect((await run(settings, script, [85, 86])).causes).toEqual(['repeated-read-has-no-content']);
    expect(await run(settings, script, [316, 317])).toMatchObject({ causes: [], runs: 0 });
  });

  test.each([
    [`echo "\${CLAUDE_CONFIG_DIR:-~/.claude}"`, 'user', true],
    ['curl "$SLACK_WEBHOOK_URL"', 'user', true],
    ['curl -H "$GITHUB_TOKEN" localhost', 'user', false],
    ['curl "$SLACK_WEBHOOK_URL"', 'project', false],
  ])('%s, where %s settings keep credentials from hooks', async (script, scope, isLost) => {
    const env = { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1' };
    const settings = { hooks: on('SessionStart'), ...(scope === 'project' && { env }) };
    const files = scope === 'user' ? { '../home/.claude/settings.json': JSON.stringify({ env }) } : {};
    const { causes } = await run(settings, script, [250, 251], { files });
    expect(causes.includes('scrubbing-takes-more-variables')).toBe(isLost);
  });

  test('the status line is compared like a hook', async () => {
    const settings = { statusLine: { type: 'command', command: SCRIPT } };
    const { counting } = await run(settings, 'jq .context_window.total_input_tokens', [131, 132]);
    expect(counting).toMatchObject([{ cause: 'status-line-counts-current-tokens', source: { type: 'setting' } }]);
    expect((await run(settings, 'grep -o display_name', [131, 132])).causes).toEqual([]);
  });
});

describe('whether a hook starts', () => {
  test('a reason that came and went', async () => {
    const settings = { hooks: on('Notification', 'permission_prompt') };
    expect((await run(settings, 'true', [140, 143])).causes).toEqual(['prompts-do-not-notify']);
    expect((await run(settings, 'true', [140, 144])).causes).toEqual([]);
  });

  test('a hook that can stop nothing is no guard', async () => {
    const { counting } = await run({ hooks: on('SessionStart', 'resume') }, 'true', [212, 213]);
    expect(counting).toMatchObject([{ cause: 'forks-start-as-fork', kind: 'stops-working' }]);
  });

  test.each([
    ['PostToolUseFailure', 'WebFetch', [131, 132], ['http-errors-are-fetch-results']],
    ['PostToolUseFailure', undefined, [131, 132], []],
    ['StopFailure', 'unknown', [107, 108], ['stop-failure-names-server-error']],
    ['StopFailure', 'unknown|server_error', [107, 108], []],
    ['StopFailure', 'invalid_request', [143, 144], ['stop-failure-names-missing-model']],
    ['Interrupt', undefined, [335, 334], ['hook-event-interrupt']],
  ])('%s with the matcher %s, %j', async (event, matcher, range, causes) => {
    expect((await run({ hooks: on(event, matcher) }, 'true', range)).causes).toEqual(causes);
  });

  test("a skill's hook on an event that older releases pass over", async () => {
    const skill = `---\nname: a\ndescription: b\nhooks: ${JSON.stringify(on('SubagentStart'))}\n---\n`;
    const files = { '.claude/skills/a/SKILL.md': skill };
    expect((await run({}, 'true', [118, 117], { files })).causes).toEqual(['skill-hooks-see-subagents-start']);
  });

  test.each([
    [{ model: 'claude-opus-4-8' }, on('PostToolUse', 'TaskCreate'), true],
    [{ model: 'opus[1m]' }, on('TaskCompleted'), true],
    [{ env: { ANTHROPIC_MODEL: 'sonnet' } }, on('PreToolUse', 'TodoWrite|TaskUpdate'), true],
    [{ model: 'opus' }, on('PostToolUse', '*'), false],
    [{ model: 'claude-opus-4-7' }, on('PostToolUse', 'TaskCreate'), false],
    [{ model: 'opus', env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } }, on('TaskCompleted'), false],
  ])('a checklist under %j, for %j', async (settings, hooks, isLost) => {
    const { causes } = await run({ ...settings, hooks }, 'true', [232, 233]);
    expect(causes).toEqual(isLost ? ['newer-models-lose-checklists'] : []);
  });

  test('a type of hook that its event stops running', async () => {
    const hooks = { PermissionRequest: [{ hooks: [{ type: 'agent', prompt: 'Is it safe?' }] }] };
    expect((await run({ hooks }, '', [278, 280])).causes).toEqual(['agent-hooks-leave-permission-request']);
  });

  test.each([
    ['startup|resume', ['forks-start-as-fork']],
    ['startup|resume|fork', []],
    ['resume|fork', []],
    ['startup', []],
    [undefined, []],
  ])('SessionStart with the matcher %s', async (matcher, causes) => {
    expect((await run({ hooks: on('SessionStart', matcher) }, 'true', [210, 216])).causes).toEqual(causes);
  });
});

describe('what becomes of its answer', () => {
  test.each([
    [10_000, []],
    [10_001, ['long-hook-context-is-cut']],
  ])('%i characters of context', async (length, causes) => {
    expect((await run({ hooks: on('SessionStart') }, `printf %0${length}d 0`, [88, 89])).causes).toEqual(causes);
  });

  const BELL = String.raw`printf %s '{"terminalSequence":"\u0007"}'`;

  test.each([
    ['Notification', BELL, [141, 140], 'interactive', ['hooks-send-terminal-sequences']],
    ['Notification', BELL, [141, 140], 'print', []],
    ['Notification', BELL, [140, 358], 'interactive', []],
    ['Notification', `printf '\\a' > /dev/tty || ${BELL}`, [141, 138], 'interactive', []],
    ['SessionStart', BELL, [212, 213], 'interactive', ['start-up-drops-terminal-sequence']],
  ])('a terminal sequence on %s by %s, %j, %s', async (event, script, range, surface, causes) => {
    expect((await run({ hooks: on(event) }, script, range, { surface })).causes).toEqual(causes);
  });

  test.each([
    ['git worktree add "$PWD/../$name" && echo "$PWD/../$name"', ['worktree-paths-must-be-plain']],
    ['git worktree add "$PWD/../$name" && realpath "$PWD/../$name"', []],
    ['git worktree add "$HOME/trees/$name" && echo "$HOME/trees/$name"', []],
  ])('the path of a worktree from %s', async (script, causes) => {
    expect((await run({ hooks: on('WorktreeCreate') }, script, [215, 216])).causes).toEqual(causes);
  });

  test.each([
    ['curl -d @- localhost', { async: true }, 'print', ['headless-exit-ends-background-hooks']],
    ['curl -d @- localhost', { async: true }, 'interactive', []],
    ['curl -d @- localhost', {}, 'print', []],
    ['cat >> log', { async: true }, 'print', []],
  ])('a Stop hook that does %s, with %j, on %s', async (script, fields, surface, causes) => {
    const hooks = on('Stop', undefined, fields);
    expect((await run({ hooks }, script, [112, 140], { surface, hooks: 'assume' })).causes).toEqual(causes);
  });

  test.each([
    [{ timeout: 30 }, ['session-end-hooks-get-their-timeout']],
    [{}, []],
  ])('going back cuts off a slow SessionEnd hook with %j', async (fields, causes) => {
    expect((await run({ hooks: on('SessionEnd', undefined, fields) }, 'git push', [105, 104])).causes).toEqual(causes);
  });

  test.each([
    [String.raw`{\n%s\n}`, ['background-json-may-span-lines']],
    ['{%s}', []],
  ])('going back drops the context of an async hook that prints %s', async (format, causes) => {
    const fields = '"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"hi"}';
    const hooks = on('PostToolUse', 'Bash', { async: true });
    expect((await run({ hooks }, `printf '${format}' '${fields}'`, [295, 294])).causes).toEqual(causes);
  });

  test('a block in a folder that a script only lists is not guessed to be its answer', async () => {
    const files = { 'hooks/a.sh': 'ls checks/*', 'hooks/b.sh': 'ls checks/*', 'hooks/checks/push.sh': 'exit 2' };
    const hooks = {
      ...on('PreCompact', undefined, { command: 'sh hooks/a.sh' }),
      ...on('SessionEnd', undefined, { command: 'sh hooks/b.sh' }),
    };
    const statusWith = async (more) =>
      (await run({ hooks }, '', [104, 105], { files: { ...files, ...more }, hooks: 'assume' })).report.status;
    expect(await statusWith({})).toBe('unchanged');
    expect(await statusWith({ 'hooks/a.sh': 'sh checks/push.sh' })).toBe('incomplete');
  });

  test('JSON with a quoting mistake', async () => {
    const settings = { hooks: on('UserPromptSubmit') };
    expect((await run(settings, `echo '{"note": "say "hi""}'`, [247, 248])).causes).toEqual([
      'broken-json-is-not-context',
    ]);
    expect((await run(settings, `echo '{"systemMessage": "hi"}'`, [247, 248])).causes).toEqual([]);
  });

  test('a block that starts to stop the compaction', async () => {
    const { counting } = await run({ hooks: on('PreCompact') }, 'exit $((1 + 1))', [104, 105]);
    expect(counting).toMatchObject([{ cause: 'pre-compact-hooks-block', kind: 'newly-blocked' }]);
    expect(counting[0].examples).toHaveLength(1);
  });

  test('a block on a condition is worth knowing when it starts to work, and a lost guard when it stops', async () => {
    const [settings, script] = [{ hooks: on('PreCompact') }, 'test -f DRAFT && exit 2; exit 0'];
    const { findings } = (await run(settings, script, [104, 105])).report;
    expect(findings).toMatchObject([{ cause: 'pre-compact-hooks-block', level: 'worth-knowing' }]);
    expect((await run(settings, script, [105, 104])).counting).toMatchObject([{ kind: 'guard-lost' }]);
    expect((await run(settings, script, [104, 105], { hooks: 'assume' })).causes).toEqual(['pre-compact-hooks-block']);
  });

  test('a script that blocks only another event is not taken to block this one', async () => {
    const hooks = { ...on('PreCompact'), ...on('UserPromptSubmit') };
    expect((await run({ hooks }, 'grep -q UserPromptSubmit && exit 2; exit 0', [104, 105])).causes).toEqual([]);
  });

  test.each([
    ['bypassPermissions', ['hooks-cannot-set-bypass']],
    ['acceptEdits', []],
  ])('setMode %s, which the hook gives for one command only', async (mode, causes) => {
    const decision = { behavior: 'allow', updatedPermissions: [{ type: 'setMode', mode, destination: 'session' }] };
    const output = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } });
    const script = `grep -q 'make setup' && echo '${output}'; exit 0`;
    expect((await run({ hooks: on('PermissionRequest') }, script, [109, 110])).causes).toEqual(causes);
  });
});
