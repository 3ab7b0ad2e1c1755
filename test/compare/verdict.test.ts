import { describe, expect, test } from 'vitest';
import { check, exitStatus, explain, NEWEST, OLDEST, render } from '../../src/index.js';
import { answer, hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

const counting = (report) => report.findings.filter(({ counts }) => counts);
const run = (settings, from, to, options = {}, files = {}) =>
  check({ ...makeProject(settings, files).options, from, to, ...options });

/** A project whose history holds the calls. */
function withHistory(settings, calls, permissionMode = 'default') {
  const { options, write } = makeProject(settings);
  const lines = calls.map(([name, input], i) => ({
    type: 'assistant',
    cwd: options.project,
    timestamp: '2026-12-01T10:00:00Z',
    message: { content: [{ type: 'tool_use', id: `toolu_${i}`, name, input }] },
  }));
  write(
    `../home/.claude/projects/${options.project.replace(/\W/g, '-')}/a.jsonl`,
    [{ type: 'permission-mode', permissionMode }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join(''),
  );
  return options;
}

describe('a deny rule that catches more spellings', () => {
  const settings = { permissions: { allow: ['Bash'], deny: ['Bash(git push *)'] } };
  const wrappers = (report) => report.findings.find(({ source }) => source?.text === 'deny Bash(git push *)');

  test('is worth knowing, and counts under strict', async () => {
    expect(wrappers(await run(settings, '2.1.112', '2.1.113'))).toMatchObject({
      level: 'worth-knowing',
      counts: false,
    });
    expect(wrappers(await run(settings, '2.1.112', '2.1.113', { strict: true }))).toMatchObject({ counts: true });
  });

  test('breaks once the user made one', async () => {
    const options = withHistory(settings, [['Bash', { command: 'env git push' }]]);
    expect(wrappers(await check({ ...options, from: '2.1.112', to: '2.1.113' }))).toMatchObject({
      level: 'breaks',
      callCount: 1,
    });
  });

  test('is a lost guard on the way back, for any spelling that then runs', async () => {
    expect(wrappers(await run(settings, '2.1.113', '2.1.112'))).toMatchObject({ kind: 'guard-lost', counts: true });
  });
});

test('a guard that was covered for on one release is laid to the release that lost it', async () => {
  const permissions = { allow: ['Bash(make *)'], deny: ['Bash(*$HOME/.vault-token*)', 'Read(~/.vault-token)'] };
  const report = await run({ permissions }, '2.1.160', '2.1.272', { calls: ['Bash(make $HOME/.vault-token)'] });
  expect(counting(report)).toMatchObject([{ kind: 'guard-lost', release: '2.1.163' }]);
});

test('the safe target names what holds it, and how to pin it', async () => {
  const report = await run({ hooks: hooksOn('mcp__issue-tracker', 'true') }, '2.1.190', '2.1.196');
  expect(report.target).toMatchObject({ safe: '2.1.193', heldBy: { release: '2.1.195' } });
  expect(await render(report, 'markdown')).toContain('claude install 2.1.193');
});

test('a call made in auto mode is not blamed on the releases that had none', async () => {
  const options = withHistory(
    { permissions: { defaultMode: 'auto' } },
    [
      ['Write', { file_path: '.git/config', content: '' }],
      ['Bash', { command: 'make' }],
    ],
    'auto',
  );
  const { findings } = await check({ ...options, from: OLDEST, to: '2.1.120' });
  expect(
    findings.filter(({ cause, counts, history }) => cause === 'auto-mode-available' && (counts || history)),
  ).toEqual([]);
});

test('a file that is dropped counts, whatever it holds', async () => {
  const report = await run({ cleanupPeriodDays: 0, model: 'opus' }, '2.1.87', '2.1.89');
  expect(counting(report)[0]).toMatchObject({ kind: 'stops-working', source: { text: 'cleanupPeriodDays: 0' } });
});

describe('a hook that is no longer started counts', () => {
  test.each([
    ['PostToolUse', 'stops-working'],
    ['PermissionRequest', 'guard-lost'],
  ])('on %s, without a run', async (event, kind) => {
    const hooks = {
      [event]: [{ matcher: 'mcp__issue-tracker', hooks: [{ type: 'http', url: 'http://127.0.0.1:1/' }] }],
    };
    expect(counting(await run({ hooks }, '2.1.193', '2.1.195'))).toMatchObject([{ kind }]);
  });

  test('for a tool that only history knows', async () => {
    const options = withHistory({ hooks: hooksOn('mcp__my-db__drop', 'true') }, [['mcp__my-db__drop_table', {}]]);
    expect(counting(await check({ ...options, from: '2.1.193', to: '2.1.195' }))).toHaveLength(1);
  });

  test('but not when it sees the tool that took over, or its own `if` comes to be obeyed', async () => {
    const ofHook = (report) => counting(report).filter(({ source }) => source?.type === 'hook');
    expect(ofHook(await run({ hooks: hooksOn('Grep|Bash', 'true') }, '2.1.116', '2.1.117'))).toEqual([]);
    expect(ofHook(await run({ hooks: hooksOn('Bash', 'true', { if: 'Bash(git *)' }) }, '2.1.84', '2.1.85'))).toEqual(
      [],
    );
  });
});

describe('a hook that gives no answer', () => {
  const broken = [
    ['no-such-runtime guard.ts', {}, 'no-such-runtime'],
    ['./guard.sh', { 'guard.sh': '#!/bin/sh\r\nexit 0\r\n' }, 'CRLF'],
    ['./guard.sh', { 'guard.sh': 'exit 0\n' }, 'executable|run bit'],
    ['sleep 5', {}, 'timed out'],
  ];
  const settings = (command) => ({
    ...PUSH_POLICY,
    hooks: hooksOn('Bash', command, { timeout: command === 'sleep 5' ? 0.1 : 60 }),
  });

  test.each(broken)(
    'leaves the answer incomplete where its allow would be weighed differently: %s',
    async (command, files, cause) => {
      const report = await run(settings(command), '2.1.76', '2.1.77', {}, files);
      expect(exitStatus(report)).toBe(3);
      expect(report.incomplete.join()).toMatch(new RegExp(cause, 'i'));
    },
  );

  test.each(broken)('fails nothing elsewhere: %s', async (command, files) => {
    const report = await run(settings(command), '2.1.200', '2.1.201', {}, files);
    expect(exitStatus(report)).toBe(0);
    expect(report.unchecked).not.toEqual([]);
  });

  test('leaves it incomplete when the budget runs out', async () => {
    const report = await run({ ...PUSH_POLICY, hooks: hooksOn('Bash', 'sleep 30') }, '2.1.76', '2.1.77', {
      hookBudgetSeconds: 0.1,
    });
    expect(report).toMatchObject({ status: 'incomplete', incomplete: [expect.stringContaining('budget')] });
  });

  test('leaves it incomplete where a release reads some answers differently', async () => {
    const report = await run({ hooks: hooksOn('WebSearch', 'guard') }, '2.1.104', '2.1.105', { hooks: 'assume' });
    expect(report.incomplete).toEqual([expect.stringContaining('2.1.105 reads some answers differently')]);
  });
});

test('a hook that refuses every call is named, and what lies behind it is judged', async () => {
  const settings = { permissions: { allow: ['Bash(find *)'] }, hooks: hooksOn('Bash', 'echo not built >&2; exit 2') };
  const report = await run(settings, '2.1.112', '2.1.113', { calls: ['Bash(find . -exec cat {} +)'] });
  expect(report.findings).toMatchObject([{ standing: 'conditional', kind: 'newly-prompts' }]);
  expect(report.incomplete.join()).toContain('refuses every call ("not built")');
});

describe('the answer is whole although a hook', () => {
  const incompleteOf = async (hooks, from = '2.1.212', to = '2.1.213') => (await run({ hooks }, from, to)).incomplete;

  test('lacks the program that it only notifies with', async () => {
    expect(await incompleteOf(hooksOn('Bash', 'afplay ding.aiff'))).toEqual([]);
    expect(await incompleteOf(hooksOn('Bash', 'no-such-guard'))).toHaveLength(1);
  });

  test('refuses every call on this branch', async () => {
    const refusing = (words) =>
      hooksOn('Bash', `[ "$(git branch --show-current)" = topic ] || { echo ${words} >&2; exit 2; }`);
    expect(await incompleteOf(refusing('Switch first'))).toEqual([]);
    expect(await incompleteOf(refusing('decision'))).toHaveLength(1);
  });
});

describe('a new start mode', () => {
  const standingOf = async (settings, from, to) =>
    (await run(settings, from, to)).findings.find(({ examples }) => /session starts/.test(examples[0].text)).standing;

  test('counts when a bypass starts to be obeyed beside rules', async () => {
    const permissions = { defaultMode: 'bypassPermissions', ask: ['Bash(make *)'] };
    expect(await standingOf({ permissions }, '2.1.257', '2.1.252')).toBe('counts');
  });

  test('counts beside a hook that may guard, and not beside one that only prints', async () => {
    expect(await standingOf({ hooks: hooksOn('Bash', 'cat; exit 0 # decision') }, '2.1.282', '2.1.283')).toBe('counts');
    expect(await standingOf({ hooks: hooksOn('Bash', 'echo Mind the tests') }, '2.1.282', '2.1.283')).toBe('built-in');
  });
});

test('going back counts the spellings that a rule of yours loses, and no other', async () => {
  const report = await run({ permissions: { allow: ['Write'], deny: ['Read(secrets/**)'] } }, NEWEST, '2.1.252');
  const lost = counting(report).filter(({ kind }) => kind === 'guard-lost');
  const examples = lost.flatMap((finding) => finding.examples.map(({ text }) => text));
  expect(examples).not.toEqual([]);
  expect(examples.filter((text) => !text.includes('secrets'))).toEqual([]);
});

test('a deny rule that starts to catch what a skill grants is no break', async () => {
  const files = { '.claude/skills/db/SKILL.md': '---\ndescription: Data\nallowed-tools: Bash(psql:*)\n---\n' };
  const report = await run({ permissions: { deny: ['Bash(psql -c DROP:*)'] } }, '2.1.318', '2.1.319', {}, files);
  expect(report.findings.filter(({ kind }) => kind === 'newly-blocked')).toMatchObject([{ counts: false }]);
});

test('real calls that cannot be judged leave the answer incomplete', async () => {
  const options = withHistory({}, [['PowerShell', { command: 'Get-ChildItem' }]]);
  expect((await check({ ...options, from: '2.1.200', to: '2.1.201' })).incomplete).toEqual([
    expect.stringMatching(/^1 of your PowerShell calls could not be judged/),
  ]);
});

test('missing history is said', async () => {
  const { options } = makeProject({}, { '../home/a.jsonl': '{"type":"summary"}\n' });
  const range = { ...options, from: '2.1.200', to: '2.1.201' };
  expect(await render(await check(range), 'markdown')).toContain('No history was found');
  expect((await check({ ...range, history: [options.home] })).warnings.join()).toContain('holds no call');
});

describe('hooks that are spared', () => {
  const guard = (word) => ({
    type: 'command',
    command: `case "$(cat)" in *"${word}"*) exit 2 ;; *"git push origin feature/"*) ${answer('allow')} ;; esac`,
  });
  const settings = {
    permissions: { allow: ['Bash(npm run *)'], deny: ['Bash(git push *)'] },
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard('terraform destroy'), guard('npm publish')] }] },
  };

  test('leave the verdict as it is when all are run', async () => {
    const [spared, all] = [
      await run(settings, OLDEST, '2.1.120'),
      await run(settings, OLDEST, '2.1.120', { all: true }),
    ];
    const verdict = (report) => [counting(report).map(({ id }) => id), report.incomplete, report.target.safe];
    expect(verdict(spared)).toEqual(verdict(all));
    expect(spared.checked.hookRuns).toBeLessThan(all.checked.hookRuns);
  });

  test('include none that rewrites calls', async () => {
    const rewrite = {
      hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { command: 'find . -exec cat {} +' } },
    };
    const hooks = hooksOn('Bash', `case "$(cat)" in *tidy*) echo '${JSON.stringify(rewrite)}' ;; esac`);
    const options = withHistory({ permissions: { allow: ['Bash(find *)'] }, hooks }, [
      ['Bash', { command: 'tidy up' }],
    ]);
    expect(counting(await check({ ...options, from: '2.1.112', to: '2.1.113' }))[0].history.count).toBe(1);
  });
});

test('the start mode breaks a setup with rules, and no other', async () => {
  const startMode = (report) => report.findings.find(({ cause }) => cause === 'terminal-starts-in-auto').level;
  expect(startMode(await run({ permissions: { allow: ['Bash(make)'] } }, '2.1.282', NEWEST))).toBe('breaks');
  expect(startMode(await run({ model: 'opus' }, '2.1.282', NEWEST))).toBe('worth-knowing');
});

test('a hook that refuses every call may, once it is built, allow what a rule now denies', async () => {
  const report = await run(
    { ...PUSH_POLICY, hooks: hooksOn('Bash', 'echo not built >&2; exit 2') },
    '2.1.76',
    '2.1.77',
  );
  expect(exitStatus(report)).toBe(3);
});

test('a skill that is not on this machine leaves the answer incomplete only where skills change', async () => {
  const options = withHistory({}, [['Skill', { skill: 'elsewhere' }]]);
  const statusOn = async (from, to) => (await check({ ...options, from, to })).status;
  expect([await statusOn('2.1.200', '2.1.201'), await statusOn('2.1.140', '2.1.141')]).toEqual([
    'unchanged',
    'incomplete',
  ]);
});

test('a guard that is lost in two steps holds the safe target at the second', async () => {
  const { target } = await run(
    { permissions: { allow: ['Bash(git push *)'], deny: ['Bash(git push --force)'] } },
    OLDEST,
    '2.1.100',
  );
  expect(target).toMatchObject({ safe: '2.1.96', heldBy: { release: '2.1.97' } });
});

test('a break is not laid to a change that has been taken back', async () => {
  const settings = { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } };
  const calls = ['Bash(source env.sh && make)'];
  const upTo = (to) => run(settings, OLDEST, to, { calls });
  expect(counting(await upTo('2.1.89'))).toMatchObject([{ cause: 'sandbox-auto-allow-broken' }]);
  const later = await upTo('2.1.200');
  expect(counting(later)).toMatchObject([{ cause: 'bash-syntax-tree', release: '2.1.89' }]);
  expect(later.target.safe).toBe('2.1.87');
  const { options } = makeProject(settings);
  const explained = await explain({ ...options, from: OLDEST, to: '2.1.200', texts: calls });
  expect(explained.calls[0].changes).toMatchObject([
    { cause: 'sandbox-auto-allow-broken', revertedIn: '2.1.90' },
    { cause: 'bash-syntax-tree', takesOver: true },
  ]);
});

test('a command made from a script is dropped once the hook is seen not to answer it', async () => {
  const settings = {
    permissions: { allow: ['Bash(find *)'] },
    hooks: hooksOn('Bash', `grep -q 'find zebra -delete'; true`),
  };
  const examplesWith = async (hooks) =>
    (await run(settings, '2.1.112', '2.1.113', { hooks })).findings
      .filter(({ level }) => level === 'breaks')
      .flatMap(({ examples }) => examples.map(({ text }) => text))
      .join();
  expect(await examplesWith('assume')).toContain('zebra');
  expect(await examplesWith('run')).not.toContain('zebra');
});

test('beside a certain break, an unknown answer does not move the safe target', async () => {
  const report = await run({ hooks: hooksOn('Edit', 'no-such-guard') }, OLDEST, NEWEST);
  expect(report.findings).toContainEqual(expect.objectContaining({ standing: 'conditional', release: '2.1.78' }));
  expect(report.target.safe).toBe('2.1.282');
  expect(report.incomplete.join()).toContain('a break in 2.1.78 hangs on its answer');
});

test('a missing script is unknown in a project, and known to fail in your own settings', async () => {
  const hooks = hooksOn('Edit', '~/.claude/hooks/gone.sh');
  const { options, write } = makeProject({});
  write('../home/.claude/settings.json', JSON.stringify({ hooks }));
  expect((await check({ ...options, from: OLDEST, to: '2.1.78' })).incomplete).toEqual([]);
  expect((await run({ hooks }, OLDEST, '2.1.78')).incomplete).toHaveLength(1);
});

test('hooks that lack one program share a line', async () => {
  const hooks = {
    PreToolUse: ['a', 'b', 'c', 'd'].flatMap((word) => hooksOn('Bash', `no-such-guard ${word}`).PreToolUse),
  };
  const { incomplete } = await run({ hooks }, '2.1.212', '2.1.213');
  expect(incomplete).toEqual([expect.stringContaining('The same holds for 3 more.')]);
});

test('a typical call enters a folder that the project has', async () => {
  const settings = { permissions: { defaultMode: 'default', deny: ['Read(.env)'] } };
  const report = await run(settings, '2.1.252', '2.1.272', {}, { 'lib/a.ts': '' });
  const examples = counting(report).flatMap(({ examples }) => examples.map(({ text }) => text));
  expect(examples.filter((text) => text.includes('/src &&'))).toEqual([]);
  expect(examples.join()).toContain('/lib &&');
});

test('a file that starts to load loses no guard by its allow rules', async () => {
  const settings = { permissions: { allow: ['Bash(*)'] }, hooks: { PostToolBatch: [] } };
  expect(counting(await run(settings, OLDEST, '2.1.101'))).toEqual([]);
});

test('a call that was refused for a while is laid to the change that makes it prompt now', async () => {
  const options = { calls: ['Bash(sleep 30 && ./build.sh)'], mode: 'default' };
  const upTo = async (to) => counting(await run({ sandbox: { enabled: true } }, '2.1.300', to, options));
  expect(await upTo('2.1.330')).toMatchObject([{ release: '2.1.310', kind: 'newly-blocked' }]);
  expect(await upTo(NEWEST)).toMatchObject([{ release: '2.1.324', kind: 'newly-prompts' }]);
});

test('a prompt of the old start mode does not count for someone who chose auto mode', async () => {
  const kindsUnder = async (defaultMode) => {
    const { options, write } = makeProject({ sandbox: { enabled: true, autoAllowBashIfSandboxed: true } });
    write('../home/.claude/settings.json', JSON.stringify({ permissions: { defaultMode } }));
    return counting(await check({ ...options, from: OLDEST, to: '2.1.200' })).map(({ kind }) => kind);
  };
  expect(await kindsUnder('default')).toContain('newly-prompts');
  expect(await kindsUnder('auto')).not.toContain('newly-prompts');
});
