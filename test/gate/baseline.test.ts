import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answer, hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

const UPGRADE = ['--from', '2.1.76', '--to', '2.1.77', '--hooks', 'run'];
const UPDATE = [...UPGRADE, '--update-baseline'];
const BASELINE = '.cc-upgrade-check-baseline.json';
const json = ({ stdout }) => JSON.parse(stdout);
const fixture = (name) => fs.readFileSync(`test/fixtures/${name}.json`, 'utf8');

test('a finding is accepted wherever its rule moves, and is stale once it is gone', () => {
  const { cli, write, read } = makeProject(PUSH_POLICY);
  expect(cli(UPDATE).status).toBe(0);
  write('.claude/settings.json', {
    hooks: PUSH_POLICY.hooks,
    permissions: { deny: ['WebSearch', 'Bash(git push *)'] },
  });
  expect(json(cli([...UPGRADE, '--format', 'json']))).toMatchObject({
    status: 'unchanged',
    target: { safe: '2.1.77' },
  });
  expect(cli([...UPGRADE, '--no-baseline']).status).toBe(1);
  write('.claude/settings.json', {});
  expect(json(cli([...UPGRADE, '--format', 'json'])).staleBaseline).toMatchObject([
    { cause: 'hook-allow-obeys-rules' },
  ]);
  expect(cli(UPDATE).stderr).toContain('Removed hook-allow-obeys-rules: deny Bash(git push *)');
  expect(JSON.parse(read(BASELINE)).accepted).toEqual([]);
});

describe('no more is accepted than was reviewed:', () => {
  test('one cause is one entry, which a new rule is not part of', () => {
    const settings = (...deny) => ({ permissions: { deny }, hooks: hooksOn('Bash', answer('allow')) });
    const { cli, write, read } = makeProject(settings('Bash(curl *)', 'Bash(wget *)'));
    cli(UPDATE);
    expect(JSON.parse(read(BASELINE)).accepted).toMatchObject([{ findings: { length: 2 } }]);
    write('.claude/settings.json', settings('Bash(curl *)', 'Bash(wget *)', 'Bash(ssh *)'));
    expect(cli(UPGRADE).status).toBe(1);
  });

  test('a key that voids a local file is not the same key in managed settings', () => {
    const voided = { cleanupPeriodDays: 0, permissions: { deny: ['Bash(curl *)'] } };
    const { cli, write } = makeProject(undefined, { '.claude/settings.local.json': voided });
    const range = ['--from', '2.1.87', '--to', '2.1.89'];
    expect(cli(range).status).toBe(1);
    cli([...range, '--update-baseline']);
    expect(cli(range).status).toBe(0);
    write('../managed/managed-settings.json', voided);
    expect(cli(range).status).toBe(1);
  });

  test('a conditional finding is not a certain one', () => {
    const { cli } = makeProject(PUSH_POLICY);
    const assumed = [...UPGRADE, '--hooks', 'assume', '--call', 'Bash(git push origin feature/a)'];
    expect(cli(assumed).status).toBe(3);
    cli([...assumed, '--update-baseline']);
    expect([cli(assumed).status, cli(UPGRADE).status]).toEqual([0, 1]);
  });
});

describe('an update', () => {
  test.each([
    ['--call', 'Bash(ls)'],
    ['--calls', 'calls.jsonl'],
    ['--from', '2.1.200', '--to', '2.1.201'],
    ['--from', '2.1.76', '--to', '2.1.76'],
  ])('with %s %s keeps what it could not have met', (...flags) => {
    const { cli, read } = makeProject(PUSH_POLICY, { 'calls.jsonl': '{"tool":"Bash","input":{"command":"ls"}}' });
    cli(UPDATE);
    const before = read(BASELINE);
    expect(json(cli([...UPDATE, ...flags, '--format', 'json'])).staleBaseline).toEqual([]);
    expect(read(BASELINE)).toBe(before);
  });

  test('keeps what a given call or --strict showed', () => {
    const { cli, read } = makeProject({ permissions: { deny: ['Bash(git push *)', 'Bash(curl *)'] } });
    const update = ['--from', '2.1.112', '--to', '2.1.113', '--update-baseline'];
    cli([...update, '--call', 'Bash(env curl x)']);
    cli([...update, '--strict']);
    const before = read(BASELINE);
    expect(JSON.parse(before).accepted).not.toEqual([]);
    cli(update);
    expect(read(BASELINE)).toBe(before);
  });

  test("keeps comments, reasons and people's own fields", () => {
    const written = fixture('baseline-format-1')
      .replace('{', '// Owned by the platform team.\n{ "$comment": "See the wiki",')
      .replace('"kind"', '/* Until the hook is rewritten. */ "ticket": "OPS-7", "kind"')
      .replace(/\}\s*\]/, '}, // Checked in May.\n// The end.\n]');
    const { cli, read } = makeProject(PUSH_POLICY, { [BASELINE]: written });
    cli(UPDATE);
    const updated = read(BASELINE);
    for (const text of [
      'platform team',
      'See the wiki',
      'is rewritten',
      'OPS-7',
      'in May',
      'The end',
      'We push by hand now.',
    ])
      expect(updated).toContain(text);
    expect(cli(UPGRADE).status).toBe(0);
    cli(UPDATE);
    expect(read(BASELINE)).toBe(updated);
  });
});

test('a file of format 1 accepts what it did, before and after an update', () => {
  const { cli, read, options } = makeProject(undefined, { [BASELINE]: fixture('baseline-format-1-wide') });
  fs.cpSync('examples/push-policy', options.project, { recursive: true });
  const range = ['--from', '2.1.76', '--to', '2.1.120', '--hooks', 'run'];
  const before = json(cli([...range, '--format', 'json']));
  expect(before.findings.find(({ cause }) => cause === 'hook-allow-obeys-rules').standing).toBe('accepted');
  expect(before.staleBaseline).toEqual([]);
  cli([...range, '--update-baseline']);
  for (const { id } of JSON.parse(fixture('baseline-format-1-wide')).accepted) expect(read(BASELINE)).toContain(id);
  expect(cli(range).status).toBe(0);
});

test.each([
  ['{\n"formatVersion": 3, "accepted": []}', /baseline.json:2: "formatVersion" must be 1 or 2/],
  ['{"formatVersion": 1,\n"accepted": [\n{"id": 1}]}', /baseline.json:3: "id" must be a string/],
  ['{"formatVersion": 2,\n"accepted": [\n{"cause": "a"}]}', /baseline.json:3: "findings" must be a list/],
  ['{\n<<<<<<< HEAD\n}', /baseline.json:2: not valid JSON/],
])('a broken one is refused and not overwritten: %j', (text, message) => {
  const { cli, read } = makeProject(PUSH_POLICY, { [BASELINE]: text });
  expect(cli(UPDATE)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(read(BASELINE)).toBe(text);
});

test.each([
  ['a hook that refuses every call', { ...PUSH_POLICY, hooks: hooksOn('Bash', 'echo not built >&2; exit 2') }],
  ['a file that does not parse', '{ "permissions": , }'],
  ['hooks that are switched off', { ...PUSH_POLICY, disableAllHooks: true }],
])('an update removes nothing behind %s', (_, settings) => {
  const { cli, write, read } = makeProject(PUSH_POLICY);
  cli(UPDATE);
  const [{ id }] = JSON.parse(read(BASELINE)).accepted[0].findings;
  write('.claude/settings.json', settings);
  cli(UPDATE);
  expect(read(BASELINE)).toContain(id);
});

test('one managed drop-in is not another', () => {
  const voided = (rule) => ({ cleanupPeriodDays: 0, permissions: { deny: [rule] } });
  const { cli, write } = makeProject(undefined, { '../managed/managed-settings.d/10.json': voided('Bash(curl *)') });
  const range = ['--from', '2.1.88', '--to', '2.1.89'];
  cli([...range, '--update-baseline']);
  expect(cli(range).status).toBe(0);
  write('../managed/managed-settings.d/20.json', voided('Bash(rm *)'));
  expect(cli(range).status).toBe(1);
});
