import path from 'node:path';
import { expect, test } from 'vitest';
import { check, checkProjects, exitStatus, InputError, render } from '../../src/index.js';
import { hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

const UPGRADE = ['--from', '2.1.76', '--to', '2.1.77', '--hooks', 'run'];
const BASELINE = '.cc-upgrade-check-baseline.json';
const DENY_PUSH = { permissions: { deny: ['Bash(git push *)'] } };
const json = ({ stdout }) => JSON.parse(stdout);

test.each([
  ['guard-lost', 0],
  ['guard-lost,newly-blocked', 1],
  ['none', 0],
  ['blocked', 2],
])('--fail-on %s exits %i', (kinds, status) => {
  expect(makeProject(PUSH_POLICY).cli([...UPGRADE, '--fail-on', kinds]).status).toBe(status);
});

test('many projects: each has its own pin and baseline, and a broken one stops no other', () => {
  const { cli } = makeProject(undefined, {
    'old/.claude/settings.json': DENY_PUSH,
    'accepted/.claude/settings.json': DENY_PUSH,
    'pinned/.claude/settings.json': DENY_PUSH,
    'pinned/package.json': { devDependencies: { '@anthropic-ai/claude-code': '2.1.113' } },
    [`broken/${BASELINE}`]: 'nonsense',
  });
  const range = ['--from', '2.1.112', '--to', '2.1.114', '--strict'];
  cli([...range, '--project', 'accepted', '--update-baseline']);
  const args = [...range, ...['broken', 'old', 'accepted', 'pinned', 'missing'].flatMap((name) => ['--project', name])];
  const result = cli([...args, '--format', 'json']);
  const { projects, failures, summary } = json(result);
  expect(result.status).toBe(1);
  expect(projects.map(({ from, status }) => [from, status])).toEqual([
    ['2.1.112', 'changed'],
    ['2.1.112', 'unchanged'],
    ['2.1.113', 'unchanged'],
  ]);
  expect(failures.map(({ project }) => path.basename(project))).toEqual(['broken', 'missing']);
  expect(summary[0].projects).toEqual([projects[0].project]);
  for (const format of ['text', 'markdown', 'html'])
    expect(cli([...args, '--format', format]).stdout).toContain('1 of 5 projects affected');
});

test('many projects: causes by what each breaks, the managed ones named, and one safe target', () => {
  const guard = { hooks: hooksOn('mcp__issue-tracker', 'exit 2') };
  const { cli } = makeProject(undefined, {
    'a/.claude/settings.json': guard,
    'b/.claude/settings.json': {},
    '../managed/managed-settings.json': { hooks: hooksOn('mcp__pay-roll', 'exit 2') },
  });
  const args = ['--from', '2.1.190', '--to', '2.1.196', '--hooks', 'run', '--project', 'a', '--project', 'b'];
  expect(json(cli([...args, '--format', 'json']))).toMatchObject({
    safe: '2.1.193',
    summary: [
      { kind: 'guard-lost', projects: { length: 2 }, managed: [{ scope: 'managed' }], example: { before: 'deny' } },
    ],
  });
  expect(cli(args).stdout).toMatch(
    /guard lost in 2 projects\nSafe target for all: 2\.1\.193.*From managed policy: .*pay-roll/s,
  );
});

test('a kind that is no break fails when it is named', () => {
  const { cli } = makeProject({ hooks: hooksOn('Bash,Write', 'true') });
  const args = ['--from', '2.1.185', '--to', '2.1.193', '--hooks', 'run'];
  expect(
    [[], ['--fail-on', 'any'], ['--fail-on', 'newly-active']].map((flags) => cli([...args, ...flags]).status),
  ).toEqual([0, 0, 1]);
});

test('the library reads kinds as the CLI does', async () => {
  const { options } = makeProject({ hooks: hooksOn('mcp__issue-tracker', 'exit 2') });
  const report = await check({ ...options, from: '2.1.193', to: '2.1.195' });
  expect(exitStatus(report, ['guard_lost'])).toBe(1);
  expect(() => exitStatus(report, ['lost'])).toThrow(InputError);
  await expect(render(report, 'pdf')).rejects.toThrow(InputError);
});

test.each([
  { mode: 'yolo' },
  { from: 2 },
  { surface: 'web' },
  { hooks: 'skip' },
  { calls: [] },
  { calls: 'Bash(ls)' },
  { calls: [{ tool: 'Bash', input: {} }] },
  { calls: [{ tool: 'Bash', input: { command: 'ls' }, mode: 'yolo' }] },
  { history: [] },
  { since: new Date('never') },
  { hookBudgetSeconds: 0 },
  { allowedTools: 'Bash' },
])('the library refuses %j', async (wrong) => {
  const options = { ...makeProject().options, from: '2.1.200', ...wrong };
  await expect(check(options)).rejects.toThrow(InputError);
  await expect(checkProjects({ ...options, projects: [options.project] })).rejects.toThrow(InputError);
});

test('a day that does not exist is refused', () => {
  expect(makeProject().cli(['--from', '2.1.200', '--since', '2026-02-31']).status).toBe(2);
});
