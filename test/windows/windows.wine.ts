import { describe, expect, onTestFinished, test } from 'vitest';
import { onLinux, onWindows, run, WINDOWS_NODE } from './machines.js';

const SETTINGS = '.claude/settings.json';
const EVERY_RELEASE = ['--from', '2.1.76', '--to', 'latest'];
/** Releases keep the Glob and Grep tools on Windows, and a colon in a file's name means something there. */
const DIFFERS_ON_WINDOWS = /^colons-|^\S+ (?:Glob|Grep)\b/;
const guard = (matcher, command, rest) => ({
  PreToolUse: [{ matcher, hooks: [{ type: 'command', command, ...rest }] }],
});

const SETUPS = {
  'Bash rules': () => ({
    [SETTINGS]: {
      permissions: { deny: ['Bash(git push *)'], ask: ['Bash(rm *)'], allow: ['Bash(npm run *)', 'Bash(git *)'] },
    },
  }),
  'path rules of every anchor': ({ inShell }) => ({
    [SETTINGS]: {
      permissions: {
        deny: [
          'Read(./.env)',
          'Read(secrets/**)',
          'Read(~/.ssh/**)',
          `Read(/${inShell('data')}/**)`,
          'Edit(/config/*.yml)',
        ],
        allow: ['Edit(src/**)', 'Bash(cat *)'],
      },
    },
    '../.claude/settings.json': { permissions: { ask: ['Edit(/notes/**)', 'Read(//**/*.pem)'] } },
  }),
  'another folder, with edits accepted': ({ native }) => ({
    [SETTINGS]: {
      permissions: {
        defaultMode: 'acceptEdits',
        additionalDirectories: [native('data')],
        deny: ['Edit(package-lock.json)'],
      },
    },
  }),
  'hooks, a skill and a voided file': () => ({
    [SETTINGS]: { hooks: guard('Edit|Write', '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', { if: 'Edit(src/**)' }) },
    '.claude/hooks/guard.sh': '#!/bin/sh\ncase "$(cat)" in *src/generated/*) exit 2 ;; esac\n',
    '.claude/settings.local.json': { cleanupPeriodDays: 0, permissions: { deny: ['Bash(curl *)'] } },
    '.claude/commands/git/ship.md': '---\nallowed-tools: Bash(git commit *)\n---\n',
  }),
  'an installed plugin under managed settings': ({ native }) => ({
    '../../managed/managed-settings.json': { allowManagedHooksOnly: true, enabledPlugins: { 'kit@team': true } },
    '../.claude/plugins/installed_plugins.json': {
      plugins: { 'kit@team': [{ installPath: native('kit'), projectPath: native('home/project') }] },
    },
    '../../kit/hooks/hooks.json': { hooks: guard('Bash', 'grep -q "git push" && exit 2') },
  }),
};

function findingsOn({ cli, neutral }, args) {
  const { stdout, stderr } = cli(...args, '--format', 'json');
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(neutral(stdout))
    .findings.filter(({ cause, examples }) => !DIFFERS_ON_WINDOWS.test(`${cause} ${examples[0]?.text}`))
    .map(({ release, cause, kind, counts, source }) =>
      [release, cause, kind, counts, source?.text, source?.file].join(' '),
    );
}

function expectSameFindings(files, args) {
  const expected = findingsOn(onLinux(files), args);
  expect(expected).not.toEqual([]);
  const found = findingsOn(onWindows(files), args);
  const lost = expected.filter((finding) => !found.includes(finding));
  expect({ lost, added: found.filter((finding) => !expected.includes(finding)) }).toEqual({ lost: [], added: [] });
}

describe('Windows gives the findings that Linux gives', () => {
  test.each(Object.entries(SETUPS))('for %s', (_, files) => {
    expectSameFindings(files, [...EVERY_RELEASE, '--hooks', 'assume', '--strict']);
  });

  test('for the calls of a transcript', () => {
    function files({ native, inShell }) {
      const cwd = native('home/project');
      const calls = [
        ['Write', { file_path: native('home/project/.env'), content: 'x' }],
        ['Bash', { command: `cd ${inShell('home/project')} && git status` }],
        ['Bash', { command: `grep KEY ${inShell('home/project/.env')}` }],
      ];
      const lines = calls.map(([name, input], i) => {
        const message = { role: 'assistant', content: [{ type: 'tool_use', id: `toolu_${i}`, name, input }] };
        return JSON.stringify({
          type: 'assistant',
          cwd,
          version: '2.1.76',
          timestamp: '2026-03-01T00:00:00Z',
          message,
        });
      });
      return {
        [SETTINGS]: { permissions: { deny: ['Read(./.env)'], allow: ['Write'] } },
        [`../.claude/projects/${cwd.replace(/\W/g, '-')}/session.jsonl`]: lines.join('\n'),
      };
    }
    const replayed = ({ cli }) =>
      JSON.parse(cli(...EVERY_RELEASE, '--all', '--format', 'json').stdout)
        .calls.filter(({ origin }) => origin === 'history')
        .map(({ tool, timeline }) => `${tool} ${timeline.map(({ since, outcome }) => `${since}:${outcome}`)}`)
        .sort();
    const expected = replayed(onLinux(files));
    expect(expected).toHaveLength(3);
    expect(replayed(onWindows(files))).toEqual(expected);
  });
});

test('a hook gets paths with backslashes', () => {
  const script =
    'process.exit(JSON.parse(fs.readFileSync(0)).tool_input.file_path.endsWith("\\\\src\\\\a.ts") ? 2 : 0)';
  const { cli } = onWindows(() => ({ [SETTINGS]: { hooks: guard('Write', WINDOWS_NODE, { args: ['-e', script] }) } }));
  const flags = ['--from', 'latest', '--call', 'Write(src/a.ts)', '--hooks', 'run', '--all', '--format', 'json'];
  expect(JSON.parse(cli(...flags).stdout).calls).toMatchObject([{ timeline: [{ outcome: 'deny' }] }]);
});

test('guards that name only Bash get a warning', () => {
  const { cli } = onWindows(SETUPS['Bash rules']);
  expect(cli(...EVERY_RELEASE).stdout).toContain('Bash and not PowerShell');
});

test("the registry's policy is read, unless --managed-dir stands for it", () => {
  const key = 'HKLM\\SOFTWARE\\Policies\\ClaudeCode';
  const policy = JSON.stringify({ permissions: { deny: ['Bash(git push *)'] } });
  run('wine', ['reg', 'add', key, '/v', 'Settings', '/t', 'REG_SZ', '/d', policy, '/f']);
  onTestFinished(() => run('wine', ['reg', 'delete', key, '/f']));
  const { bare, cli } = onWindows(() => ({}));
  const rules = (start) => JSON.parse(start('setup', '--release', 'latest', '--format', 'json').stdout).rules;
  expect(rules(bare)).toMatchObject([{ rule: 'Bash(git push *)', scope: 'managed', file: key }]);
  expect(rules(cli)).toEqual([]);
});
