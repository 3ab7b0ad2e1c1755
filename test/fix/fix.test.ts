import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { editJson } from '../../src/commands/fix/json-edit.js';
import { check, planFix, writePatches } from '../../src/index.js';
import { answer, hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

const SILENT_MATCHER = { hooks: hooksOn('mcp__issue-tracker', answer('deny')) };
const ACROSS_MATCHERS = ['--from', '2.1.193', '--to', '2.1.195', '--hooks', 'run'];

test('a matcher that went silent gets a patch that git applies', () => {
  const project = makeProject(SILENT_MATCHER);
  const { stdout } = project.cli(['fix', ...ACROSS_MATCHERS]);
  expect(project.cli(ACROSS_MATCHERS).status).toBe(1);
  expect(spawnSync('git', ['apply'], { cwd: project.options.project, env: project.env, input: stdout }).status).toBe(0);
  expect(project.read()).toContain('"mcp__issue-tracker__.*"');
  expect(project.cli(ACROSS_MATCHERS).status).toBe(0);
});

test('--write keeps the formatting, the mode and a link', () => {
  const text = `${JSON.stringify(SILENT_MATCHER, null, '\t').replaceAll('\n', '\r\n')}\r\n\r\n`;
  const project = makeProject(undefined, { 'real.json': text, '.claude/keep': '' });
  const at = (file) => `${project.options.project}/${file}`;
  fs.chmodSync(at('real.json'), 0o600);
  fs.symlinkSync('../real.json', at('.claude/settings.json'));
  expect(project.cli(['fix', '--write', ...ACROSS_MATCHERS]).status).toBe(0);
  expect(project.read('real.json')).toBe(text.replace('issue-tracker', 'issue-tracker__.*'));
  expect(fs.statSync(at('real.json')).mode & 0o777).toBe(0o600);
  expect(fs.lstatSync(at('.claude/settings.json')).isSymbolicLink()).toBe(true);
});

test('--write keeps the UTF-16 in which PowerShell saves a file', () => {
  const text = `\uFEFF${JSON.stringify({ model: 'größe', ...SILENT_MATCHER }, null, 2)}\r\n`;
  const project = makeProject({});
  const file = `${project.options.project}/.claude/settings.json`;
  fs.writeFileSync(file, text, 'utf16le');
  expect(project.cli(['fix', '--write', ...ACROSS_MATCHERS]).status).toBe(0);
  expect(fs.readFileSync(file, 'utf16le')).toBe(text.replace('issue-tracker', 'issue-tracker__.*'));
});

test('of the rewrites of a matcher, the one that restores every call is taken', async () => {
  const calls = ['mcp__issue-tracker__close', 'mcp__issue-tracker-eu__close'];
  const plan = await planFix({ ...makeProject(SILENT_MATCHER).options, from: '2.1.193', to: '2.1.195', calls });
  expect(plan.diff).toContain('"mcp__issue-tracker.*"');
  expect(plan.restores.map(({ text }) => text)).toEqual(expect.arrayContaining(calls));
});

test("a matcher on an agent's name is rewritten too", async () => {
  const { options } = makeProject({ hooks: { SubagentStop: hooksOn('code-reviewer', 'exit 2').PreToolUse } });
  const calls = ['SubagentStop(senior-code-reviewer)'];
  expect((await planFix({ ...options, from: '2.1.193', to: '2.1.195', calls })).diff).toContain('"code-reviewer.*"');
});

test('a hook that voids its file loses the faulty field, and stays', async () => {
  const { options } = makeProject({ hooks: hooksOn('Bash', 'exit 2', { shell: 'zsh' }) });
  const { proposals } = await planFix({ ...options, from: '2.1.80', to: '2.1.81' });
  expect(proposals).toMatchObject([{ summary: expect.stringContaining('.shell,'), letsThrough: [] }]);
});

test('a lost guard gets a rule for a real call, and advice for a generated one', async () => {
  const { options } = makeProject({ permissions: { deny: ['Read(config/**)'] } });
  const across = { ...options, from: '2.1.272', to: '2.1.273' };
  const generated = await planFix({ ...across, strict: true });
  expect(generated.diff).toBe('');
  expect(generated.advice.map(({ kind }) => kind)).toContain('guard-lost');
  expect((await planFix({ ...across, calls: ['Bash(source config/a)'] })).diff).toContain('"Bash(source config/a)"');
});

test('an `if` that lost its depth gets it back', async () => {
  const { options } = makeProject({ hooks: hooksOn('Write', answer('deny'), { if: 'Write(src/**)' }) });
  const plan = await planFix({ ...options, from: '2.1.212', to: '2.1.214' });
  expect(plan.diff).toMatch(/^\+.*"Write\(\*\*\/src\/\*\*\)"/m);
  expect(plan.alsoChanges).toEqual([]);
});

describe('a remedy that loosens a guard', () => {
  const range = { from: '2.1.76', to: '2.1.77' };

  test('is a choice, with the chain that it would let through', async () => {
    const plan = await planFix({ ...makeProject(PUSH_POLICY).options, ...range });
    expect(plan.diff).toBe('');
    expect(plan.proposals.map(({ id, choice }) => [id.split('-')[0], choice])).toEqual([
      ['narrow', true],
      ['remove', true],
    ]);
    expect(plan.proposals[1].letsThrough).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining('; curl'), after: 'allow' }),
    );
  });

  test('is applied when taken by id', async () => {
    const options = { ...makeProject(PUSH_POLICY).options, ...range };
    const [narrow, remove] = (await planFix(options)).proposals;
    await expect(planFix({ ...options, take: [narrow.id, remove.id] })).rejects.toThrow('take one of them');
    await expect(planFix({ ...options, take: ['other'] })).rejects.toThrow(narrow.id);
    writePatches((await planFix({ ...options, take: [narrow.id] })).patches);
    const { calls } = await check({
      ...options,
      all: true,
      calls: ['Bash(git push origin feature/a)', 'Bash(git push origin main)'],
    });
    expect(calls.map(({ timeline }) => timeline.at(-1).outcome)).toEqual(['allow', 'deny']);
  });

  test('never removes a Read rule', async () => {
    const { options } = makeProject({ permissions: { ask: ['Read(.env)'] }, hooks: hooksOn('Read', answer('allow')) });
    const plan = await planFix({ ...options, ...range });
    expect(plan.proposals).toEqual([]);
    expect(plan.advice[0].source.text).toBe('ask Read(.env)');
  });
});

test("a patch to the user's settings says that git cannot apply it", () => {
  const { cli } = makeProject(undefined, { '../home/.claude/settings.json': SILENT_MATCHER });
  expect(cli(['fix', ...ACROSS_MATCHERS]).stdout).toContain('outside the project, so apply it with --write');
});

test('managed settings are never edited', async () => {
  const { options } = makeProject(undefined, { '../managed/managed-settings.json': SILENT_MATCHER });
  const plan = await planFix({ ...options, from: '2.1.193', to: '2.1.195' });
  expect(plan.patches).toEqual([]);
  expect(plan.advice[0].remedy).toContain('administers');
});

test('a file that changed meanwhile is left alone', async () => {
  const { options, write, read } = makeProject(SILENT_MATCHER);
  const { patches } = await planFix({ ...options, from: '2.1.193', to: '2.1.195' });
  write('.claude/settings.json', '{}');
  expect(() => writePatches(patches)).toThrow('Nothing was written');
  expect(read()).toBe('{}');
});

test('a secret near the edit stays out of the patch', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const text = `{\n"env": {"GITHUB_TOKEN": "${token}"},\n\n${JSON.stringify(SILENT_MATCHER).slice(1, -1)}\n}\n`;
  for (const format of ['text', 'json']) {
    const { stdout } = makeProject(text).cli(['fix', '--format', format, ...ACROSS_MATCHERS]);
    expect(stdout).toContain('issue-tracker__.*');
    expect(stdout).not.toContain(token);
  }
});

test('a secret on the changed line is masked, whatever its name, and --write keeps it', () => {
  const text = JSON.stringify({
    env: { DATADOG_APP: '9f8e7d6c5b4a3f2e1d0c' },
    hooks: hooksOn('mcp__issue-tracker', `API_TOKEN=opensesame ${answer('deny')}`),
  });
  const { cli, read } = makeProject(text);
  const { stdout } = cli(['fix', ...ACROSS_MATCHERS]);
  expect(stdout).toContain('apply it with --write');
  expect(stdout).not.toMatch(/9f8e7d|opensesame/);
  cli(['fix', '--write', ...ACROSS_MATCHERS]);
  expect(read()).toBe(text.replace('issue-tracker', 'issue-tracker__.*'));
});

test.each([
  ['{"a": ["x", "y"]}', [{ op: 'append', path: ['a'], value: 'z' }], '{"a": ["x", "y", "z"]}'],
  ['{"a": [\n\t"x"\n]}', [{ op: 'append', path: ['a'], value: 'z' }], '{"a": [\n\t"x",\n\t"z"\n]}'],
  ['{"p": {"a": []}}', [{ op: 'append', path: ['p', 'b'], value: 'z' }], '{"p": {"a": [], "b": ["z"]}}'],
  ['\uFEFF{"a": ["x", "y", "z"]}', [0, 2].map((i) => ({ op: 'remove', path: ['a', i] })), '\uFEFF{"a": ["y"]}'],
  ['{"a": 1, "if": "x"}', [{ op: 'remove', path: ['if'] }], '{"a": 1}'],
])('editing %j leaves the rest as it was', (text, edits, edited) => {
  expect(editJson(text, edits)).toBe(edited);
});

describe('a rule for a call from history', () => {
  const COMMAND = 'source config/a hunter2';
  function withHistory(command) {
    const project = makeProject({ permissions: { deny: ['Read(config/**)'] } });
    const content = [{ type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command } }];
    project.write('../log.jsonl', `${JSON.stringify({ type: 'assistant', message: { content } })}\n`);
    const history = [`${project.root}/log.jsonl`];
    return { ...project, options: { ...project.options, history, from: '2.1.272', to: '2.1.273' } };
  }

  test('is written only when taken', async () => {
    const { options, cli, read } = withHistory(COMMAND);
    const plan = await planFix(options);
    expect(plan.patches).toEqual([]);
    expect(plan.proposals).toMatchObject([{ choice: true, caution: expect.stringContaining('history') }]);
    const args = ['fix', '--write', '--from', options.from, '--to', options.to, '--history', ...options.history];
    cli(args);
    expect(read()).not.toContain('hunter2');
    cli([...args, '--take', plan.proposals[0].id]);
    expect(read()).toContain(`"Bash(${COMMAND})"`);
  });

  test('is not offered when the call holds a secret', async () => {
    const plan = await planFix(withHistory('source config/a --password hunter2').options);
    expect(plan.proposals).toEqual([]);
    expect(plan.advice).not.toEqual([]);
  });
});

test('a read-only file is left alone, and named', () => {
  const { cli, read, options } = makeProject(SILENT_MATCHER);
  fs.chmodSync(`${options.project}/.claude/settings.json`, 0o444);
  const { status, stderr } = cli(['fix', '--write', ...ACROSS_MATCHERS]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('settings.json: is read-only')]);
  expect(read()).not.toContain('.*');
});

test('the diff passes no command to a CI runner, and says that it then does not apply', () => {
  const { cli, read } = makeProject(JSON.stringify({ hooks: hooksOn('mcp__issue-tracker', 'echo "##[error]no"') }));
  const { stdout } = cli(['fix', ...ACROSS_MATCHERS]);
  expect(stdout).not.toContain('##[');
  expect(stdout.replaceAll('\n#', '')).toContain('no longer applies as printed');
  cli(['fix', '--write', ...ACROSS_MATCHERS]);
  expect(read()).toMatch(/issue-tracker__\.\*.*##\[error\]/);
});

describe('what is not a call', () => {
  const onEvent = (event, matcher) => ({ hooks: { [event]: hooksOn(matcher, 'true').PreToolUse } });

  test.each([
    ['PostToolUse', 'mcp__issue-tracker|Write', '2.1.193', '2.1.195', '"mcp__issue-tracker__.*|Write"'],
    ['StopFailure', 'unknown', '2.1.78', '2.1.107', '"unknown|rate_limit"'],
    ['PostToolUse', 'Edit, Write', '2.1.191', '2.1.187', '"Edit|Write"'],
  ])('a %s hook on %s starts again', async (event, matcher, from, to, rewritten) => {
    const options = { ...makeProject(onEvent(event, matcher)).options, from, to };
    const plan = await planFix(options);
    expect(plan.diff).toContain(rewritten);
    expect(plan.restores[0]).toMatchObject({ isState: true, before: 'not started', after: 'started' });
    writePatches(plan.patches);
    expect((await check(options)).status).toBe('unchanged');
  });

  test('a hook whose tool is gone may take the tool that does its work', async () => {
    const options = { ...makeProject(onEvent('PostToolUse', 'Grep')).options, from: '2.1.116', to: '2.1.117' };
    expect((await planFix(options)).proposals).toMatchObject([
      { summary: 'Change the matcher Grep to Grep|Bash', choice: true },
    ]);
  });

  test('the mode that sessions started in is written down', async () => {
    const project = makeProject({ permissions: { deny: ['Bash(git push *)'] } });
    const options = { ...project.options, from: '2.1.282', to: '2.1.283' };
    writePatches((await planFix(options)).patches);
    expect(JSON.parse(project.read()).permissions.defaultMode).toBe('default');
    expect((await check(options)).status).toBe('unchanged');
  });
});

test('a program that now needs a rule is offered one', async () => {
  const { options } = makeProject({ permissions: { defaultMode: 'acceptEdits' } });
  const { proposals } = await planFix({ ...options, from: '2.1.339', to: '2.1.340', calls: ['Bash(mv a b)'] });
  expect(proposals[0]).toMatchObject({ summary: 'Add the allow rule Bash(mv *)', choice: true });
});

test('a rare spelling gets advice only under --strict, and no word that nothing helps', () => {
  const { cli } = makeProject({ permissions: { allow: ['Bash(make *)'] } });
  const args = ['fix', '--from', '2.1.131', '--to', '2.1.132'];
  expect(cli(args).stdout).not.toContain('descriptor');
  expect(cli([...args, '--strict']).stdout).toMatch(/what to do is below.*descriptor/s);
});
