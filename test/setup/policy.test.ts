import { describe, expect, test } from 'vitest';
import { startMode } from '../../src/setup/start-mode.js';
import { behaviourOf, TrackedBehaviour } from '../../src/versions/behaviour.js';
import { NEWEST } from '../../src/versions/releases.js';
import { HOME, hookOn, PROJECT, policyOf, setupOf, texts } from './support.js';

const permissions = { allow: ['Bash(make)'], deny: ['Bash(git push *)'] };

describe('merging', () => {
  const policy = policyOf({
    args: ['--settings', '{"model": "flag"}', '--add-dir', '../docs'],
    settings: {
      user: { model: 'user', env: { A: 'user', B: 2 }, sandbox: { excludedCommands: ['a'] } },
      project: { model: 'project', sandbox: { enabled: true, excludedCommands: ['a', 'b'] } },
      local: { env: { A: 'local' }, permissions: { additionalDirectories: ['~/notes'] } },
    },
  });

  test('the highest scalar wins, with its origin', () => {
    expect(policy.setting('model')).toMatchObject({ value: 'flag', origin: { scope: 'cli' } });
  });

  test('lists unite and objects merge', () => {
    expect(policy.setting('sandbox').value).toEqual({ enabled: true, excludedCommands: ['a', 'b'] });
    expect(policy.env).toEqual({ A: 'local', B: '2' });
  });

  test('additional directories are absolute', () => {
    expect(policy.additionalDirectories.map(({ value }) => value)).toEqual([`${HOME}/notes`, `${HOME}/docs`]);
  });
});

test('a valid setup asks about no change, so that it adds no evaluation to any call', () => {
  const behaviour = new TrackedBehaviour(behaviourOf(NEWEST));
  const project = {
    permissions,
    hooks: hookOn('PreToolUse', 'true', { if: 'Bash(git *)' }),
    cleanupPeriodDays: 9,
    tui: 'default',
  };
  setupOf({ settings: { project } }).policy(behaviour, 'interactive');
  expect(behaviour.answers).toEqual([]);
});

describe('a hook on an event that a release does not know', () => {
  const scenario = { settings: { project: { permissions, hooks: hookOn('PreModelSwitch') } } };

  test('voids the file on an early release', () => {
    const { dropped, rules } = policyOf(scenario, '2.1.100');
    expect(dropped).toMatchObject([{ extent: 'file', softenedBy: 'unknown-hook-event-skipped' }]);
    expect([dropped[0].lost.length, rules.deny]).toEqual([3, []]);
  });

  test('is dropped alone later, with the change that adds the event', () => {
    expect(policyOf(scenario, '2.1.250').dropped).toMatchObject([
      { extent: 'entry', change: 'hook-events-model-switch', lost: [{ event: 'PreModelSwitch' }] },
    ]);
    expect(policyOf(scenario, '2.1.251')).toMatchObject({ dropped: [], hooks: [{ event: 'PreModelSwitch' }] });
  });
});

test.each([
  ['Bash(unclosed', 'form'],
  ['Bash(a) ', 'form'],
  ['bash(ls)', 'capital'],
  ['Bash()', 'empty'],
  ['Read(src:*)', 'Bash rules'],
  ['mcp__db(table:users)', 'no parentheses'],
  ['WebFetch(https://example.com)', 'domain:'],
])('the rule %s is skipped alone', (rule, reason) => {
  const { rules, dropped } = policyOf({ settings: { project: { permissions: { deny: [rule, 'Edit'] } } } });
  expect(texts(rules.deny)).toEqual(['Edit']);
  expect(dropped).toMatchObject([{ entry: { text: rule }, extent: 'entry', reason: expect.stringContaining(reason) }]);
});

test('a managed value that is dropped no longer overrides a lower one', () => {
  const policy = policyOf({ settings: { user: { model: 'user' }, managed: { model: 3, permissions } } });
  expect([policy.setting('model').value, texts(policy.rules.deny)]).toEqual(['user', permissions.deny]);
});

describe('trust', () => {
  const untrusted = { trusted: false, settings: { project: { permissions } } };

  test('a terminal has it, since the dialog comes before any call', () => {
    expect(policyOf(untrusted, NEWEST, 'interactive')).toMatchObject({ dropped: [], rules: { allow: [{}] } });
  });

  test.each([
    ['declined', untrusted],
    ['with a broken state file', { ...untrusted, files: { [`${HOME}/.claude.json`]: '{' } }],
  ])('a headless run lacks it when %s', (_, scenario) => {
    const { rules, dropped } = policyOf(scenario, NEWEST, 'print');
    expect([texts(rules.allow), texts(rules.deny)]).toEqual([[], permissions.deny]);
    expect(dropped).toMatchObject([{ change: 'project-allow-needs-trust', lost: [{ text: 'Bash(make)' }] }]);
  });

  test('the remedy works: the same file, given as --settings', () => {
    const args = ['--settings', `${PROJECT}/.claude/settings.json`];
    expect(texts(policyOf({ ...untrusted, args }, NEWEST, 'print').rules.allow)).toEqual(permissions.allow);
  });
});

test.each([
  [{}, 'auto'],
  [{ disableAutoMode: 'disable' }, 'default'],
  [{ permissions: { defaultMode: 'manual' } }, 'default'],
  [{ permissions: { defaultMode: 'plan' } }, 'plan'],
])('with %j the newest terminal starts in %s', (user, mode) => {
  const [setup, behaviour] = [setupOf({ settings: { user } }), behaviourOf(NEWEST)];
  expect(startMode(setup, setup.policy(behaviour, 'interactive'), 'interactive', behaviour).mode).toBe(mode);
});

test.each([
  ['managed', '2.1.200', 'requiredMaximumVersion'],
  ['managed', '9.0.0', undefined],
  ['managed', 'latest', undefined],
  ['project', '2.1.200', undefined],
])('a maximum version in %s settings of %s', (scope, requiredMaximumVersion, key) => {
  expect(policyOf({ settings: { [scope]: { requiredMaximumVersion } } }).refusal?.entry.key).toBe(key);
});

test("a plugin that is installed for a worktree's main checkout is loaded in the worktree", () => {
  const installs = { 'kit@team': [{ scope: 'project', projectPath: '/home/dev/project', installPath: '/cache/kit' }] };
  const files = {
    '/home/dev/feature/.git': 'gitdir: /home/dev/project/.git/worktrees/feature\n',
    '.git/worktrees/feature/commondir': '../..\n',
    '/home/dev/.claude/plugins/installed_plugins.json': JSON.stringify({ plugins: installs }),
    '/cache/kit/hooks/hooks.json': JSON.stringify({ hooks: hookOn('PreToolUse') }),
  };
  const settings = { user: { enabledPlugins: { 'kit@team': true } } };
  expect(policyOf({ cwd: '/home/dev/feature', files, settings }).hooks).toHaveLength(1);
});
