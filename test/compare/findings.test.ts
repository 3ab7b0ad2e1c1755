import { describe, expect, test } from 'vitest';
import { check, exitStatus, NEWEST, OLDEST, render } from '../../src/index.js';
import { answer, hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

const counting = (report) => report.findings.filter(({ counts }) => counts);
const PUSH = 'Bash(git push origin feature/login)';

test('an empty setup has nothing that counts, and says what was checked', async () => {
  const report = await check({ ...makeProject().options, from: OLDEST, to: NEWEST });
  expect(counting(report)).toEqual([]);
  expect(exitStatus(report)).toBe(0);
  expect(await render(report)).toMatch(/^[^\n]*: no settings were found/);
});

test.each(['interactive', 'sdk', 'print'])('no generated call is counted twice on %s', async (surface) => {
  const { options } = makeProject({ permissions: { deny: ['Bash(git push *)', 'Bash(git push:*)'] } });
  const { calls } = await check({ ...options, from: OLDEST, surface, all: true, strict: true });
  const commands = calls.filter(({ tool }) => tool === 'Bash').map(({ input }) => JSON.stringify(input));
  expect(commands).toEqual([...new Set(commands)]);
  expect(commands.length).toBeGreaterThan(100);
});

test('a push that only a hook approves is found with no calls given', async () => {
  const report = await check({ ...makeProject(PUSH_POLICY).options, from: '2.1.76', to: '2.1.272' });
  const finding = counting(report).find(({ cause }) => cause === 'hook-allow-obeys-rules');
  expect(finding).toMatchObject({
    kind: 'newly-blocked',
    release: '2.1.77',
    source: { text: 'deny Bash(git push *)', file: '.claude/settings.json', line: 4 },
    related: [{ type: 'hook' }],
  });
  expect(finding.examples[0]).toMatchObject({
    text: expect.stringContaining('origin feature/'),
    before: 'allow',
    after: 'deny',
  });
  expect(report.target.safe).toBe('2.1.76');
});

test('a lost guard comes first', async () => {
  const settings = { ...PUSH_POLICY, hooks: hooksOn('mcp__issue-tracker', answer('deny')) };
  const report = await check({ ...makeProject(settings).options, from: '2.1.76', to: '2.1.272' });
  expect(report.findings[0]).toMatchObject({ kind: 'guard-lost', release: '2.1.195', source: { type: 'hook' } });
});

test.each([60, 80, 120])('a three-rule setup fits in 80 lines of %i columns', async (width) => {
  const permissions = { allow: ['Bash(npm run *)'], deny: ['Bash(git push *)', 'Read(.env)'] };
  const report = await check({ ...makeProject({ permissions }).options, from: OLDEST, to: NEWEST });
  const lines = (await render(report, 'text', { width })).trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(80);
  expect(lines.filter((line) => line.length > width)).toEqual([]);
});

describe('a regression that was reverted', () => {
  const run = (from, to) =>
    check({
      ...makeProject({ permissions: { deny: ['Read(.env)'] } }, { '.env': 'A=1' }).options,
      from,
      to,
      calls: ['Bash(grep -r KEY .)'],
    });

  test('is a release to avoid, not a finding', async () => {
    const report = await run('2.1.258', '2.1.261');
    expect(counting(report)).toEqual([]);
    expect(report.target).toMatchObject({ safe: '2.1.261', avoid: [{ first: '2.1.259', last: '2.1.259' }] });
  });

  test('names the release that undoes it', async () => {
    const report = await run('2.1.257', '2.1.259');
    expect(counting(report)).toMatchObject([{ release: '2.1.259', undoneIn: '2.1.260' }]);
    expect(report.target.safe).toBe('2.1.258');
  });
});

describe('what cannot be known', () => {
  test('a change that hangs on a hook that was not run is conditional, and the answer incomplete', async () => {
    const report = await check({
      ...makeProject(PUSH_POLICY).options,
      from: '2.1.76',
      to: '2.1.77',
      hooks: 'assume',
      calls: [PUSH],
    });
    expect(report.findings).toMatchObject([{ standing: 'conditional', conditions: [{ answers: ['allow'] }] }]);
    expect(report.calls[0].timeline[0]).toMatchObject({
      outcome: 'unknown',
      possible: expect.arrayContaining(['allow', 'deny']),
    });
    expect(exitStatus(report)).toBe(3);
    expect(exitStatus(report, ['guard-lost'])).toBe(0);
  });

  test('a release newer than the data is never unchanged', async () => {
    const report = await check({ ...makeProject().options, from: NEWEST, to: '9.0.0', calls: ['Bash(ls)'], all: true });
    expect(report.status).toBe('incomplete');
    expect(report.calls[0].timeline.at(-1)).toMatchObject({ since: '9.0.0', outcome: 'unknown' });
  });

  test('calls that the time budget leaves unchecked are counted', async () => {
    const { options } = makeProject({ hooks: hooksOn('Bash', 'sleep 30') });
    const report = await check({ ...options, from: OLDEST, calls: ['Bash(ls)', 'Bash(pwd)'], hookBudgetSeconds: 0.2 });
    expect(report.unchecked).toMatchObject([{ calls: 2, reason: expect.stringContaining('budget') }]);
  });
});

test('a changed start mode is one finding, and hides no other', async () => {
  const permissions = { defaultMode: 'bypassPermissions', deny: ['Bash(git push *)'] };
  const report = await check({ ...makeProject({ permissions }).options, from: '2.1.252', to: '2.1.257', strict: true });
  expect(report.mode).toBe('bypassPermissions');
  expect(counting(report).filter(({ source }) => source.type === 'setting')).toMatchObject([
    { kind: 'newly-prompts', examples: [{ before: 'bypassPermissions', after: 'default' }] },
  ]);
  expect(counting(report).some(({ source }) => source.type === 'rule')).toBe(true);
});

test('a change that needs another surface is for information', async () => {
  const report = await check({
    ...makeProject({ permissions: { deny: ['Read(.env)'] } }).options,
    from: '2.1.268',
    to: '2.1.269',
    elsewhere: true,
  });
  expect(report.findings.find(({ cause }) => cause === 'path-denials-reported')).toMatchObject({
    standing: 'elsewhere',
    counts: false,
  });
  expect(await render(report, 'text', { verbose: true })).toContain('If you also run');
});

test('a hook on an event that one release does not know is reported', async () => {
  const hooks = { PreModelSwitch: [{ hooks: [{ type: 'command', command: 'true' }] }] };
  const report = await check({ ...makeProject({ hooks }).options, from: NEWEST, to: '2.1.200' });
  expect(counting(report)).toMatchObject([
    {
      kind: 'guard-lost',
      examples: [{ before: 'started', after: 'ignored' }],
    },
  ]);
});

test.each([
  ['2.1.200', '2.1.201'],
  ['2.1.200', '2.1.200'],
])('other managed settings apply on the new side only (%s to %s)', async (from, to) => {
  const { options, root } = makeProject(
    { permissions: { allow: ['Bash(make *)'] } },
    { '../next/managed-settings.json': { permissions: { deny: ['Bash(make deploy)'] } } },
  );
  const report = await check({ ...options, from, to, toManagedDir: `${root}/next` });
  expect(counting(report)).toMatchObject([
    { cause: 'other-managed-settings', kind: 'newly-blocked', source: { scope: 'managed' } },
  ]);
  const call = report.calls.find(({ text }) => text === 'Bash(make deploy)');
  expect(call.timeline.map(({ outcome }) => outcome)).toEqual(['allow', 'deny']);
});

test('findings say how often real calls met them, and rank by that', async () => {
  const { options, write } = makeProject({ permissions: { allow: ['Bash(make *)'], deny: ['Bash(git push *)'] } });
  const commands = [...Array(3).fill('cd sub && env git push'), 'ls', 'pwd'];
  const lines = commands.map((command, i) => ({
    type: 'assistant',
    cwd: options.project,
    timestamp: `2026-12-0${i + 1}T10:00:00Z`,
    message: { content: [{ type: 'tool_use', id: `toolu_${i}`, name: 'Bash', input: { command } }] },
  }));
  write(
    `../home/.claude/projects/${options.project.replace(/\W/g, '-')}/a.jsonl`,
    lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
  );
  const report = await check({ ...options, from: '2.1.100', to: '2.1.272' });
  expect(report.findings[0].history.count).toBe(3);
  expect(await render(report)).toContain('3 of your 5 calls, last on 2026-12-03');
});

test('a guard that stops being run counts, even when it objected to no call that was tried', async () => {
  const { options } = makeProject({ hooks: hooksOn('mcp__issue-tracker', 'test ! -f frozen || exit 2') });
  const report = await check({ ...options, from: '2.1.193', to: '2.1.195' });
  expect(counting(report)).toMatchObject([{ kind: 'guard-lost', release: '2.1.195', source: { type: 'hook' } }]);
});

test.each(['Edit(tsconfig.json)', 'Bash(rm:-rf:$HOME)', 'Bash(command=*printenv*)'])(
  'deny %s loses no guard',
  async (rule) => {
    const report = await check({
      ...makeProject({ permissions: { deny: [rule] } }).options,
      from: OLDEST,
      to: '2.1.358',
    });
    expect(report.checked.rules).toBe(1);
    expect(counting(report).filter(({ kind }) => kind === 'guard-lost')).toEqual([]);
  },
);
