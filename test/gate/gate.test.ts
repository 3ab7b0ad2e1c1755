import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeProject, PUSH_POLICY } from '../support/project.js';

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

describe('a baseline', () => {
  test('accepts a finding wherever its rule moves, and reports when it is stale', () => {
    const { cli, write } = makeProject(PUSH_POLICY);
    expect(cli([...UPGRADE, '--update-baseline']).status).toBe(0);
    write('.claude/settings.json', {
      hooks: PUSH_POLICY.hooks,
      permissions: { deny: ['WebSearch', 'Bash(git push *)'] },
    });
    expect(cli(UPGRADE).status).toBe(0);
    expect(cli([...UPGRADE, '--no-baseline']).status).toBe(1);
    write('.claude/settings.json', {});
    expect(json(cli([...UPGRADE, '--format', 'json'])).staleBaseline).toMatchObject([
      { cause: 'hook-allow-obeys-rules' },
    ]);
  });

  test('keeps its other entries when one call is accepted', () => {
    const { cli, read } = makeProject(PUSH_POLICY);
    cli([...UPGRADE, '--update-baseline']);
    const before = read(BASELINE);
    cli([...UPGRADE, '--update-baseline', '--call', 'Bash(ls)']);
    expect(read(BASELINE)).toBe(before);
  });

  test('of format 1 opens, and an update keeps what people wrote in it', () => {
    const { cli, read } = makeProject(PUSH_POLICY, {
      [BASELINE]: fs.readFileSync('test/fixtures/baseline-format-1.json', 'utf8'),
    });
    expect(cli(UPGRADE).status).toBe(0);
    cli([...UPGRADE, '--update-baseline']);
    expect(JSON.parse(read(BASELINE)).accepted[0].reason).toBe('We push by hand now.');
  });

  test.each([
    ['{\n"formatVersion": 2, "accepted": []}', /baseline.json:2: "formatVersion" must be 1/],
    ['{"formatVersion": 1,\n"accepted": [\n{"id": 1}]}', /baseline.json:3: "id" must be a string/],
    ['{\n<<<<<<< HEAD\n}', /baseline.json:2: not valid JSON/],
  ])('that is broken is refused and not overwritten: %j', (text, message) => {
    const { cli, read } = makeProject(PUSH_POLICY, { [BASELINE]: text });
    expect(cli([...UPGRADE, '--update-baseline'])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(read(BASELINE)).toBe(text);
  });
});

test('many projects: each has its own pin and baseline, and a broken one stops no other', () => {
  const { cli } = makeProject(undefined, {
    'old/.claude/settings.json': DENY_PUSH,
    'accepted/.claude/settings.json': DENY_PUSH,
    'pinned/.claude/settings.json': DENY_PUSH,
    'pinned/package.json': { devDependencies: { '@anthropic-ai/claude-code': '2.1.113' } },
    [`broken/${BASELINE}`]: 'nonsense',
  });
  const range = ['--from', '2.1.112', '--to', '2.1.114'];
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
