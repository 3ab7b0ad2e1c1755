import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCallsFile } from '../../src/calls/calls-file.js';
import { parseCall, spellCall } from '../../src/calls/spelling.js';
import { InputError } from '../../src/support/errors.js';
import { pinnedIn } from '../../src/versions/named/pinned.js';
import { CLI, hooksOn, makeProject } from '../support/project.js';

const JSON_ALL = ['--format', 'json', '--all'];
const report = ({ stdout }) => JSON.parse(stdout);

describe('versions', () => {
  test('are accepted as people paste them', () => {
    const result = makeProject().cli(['--from', 'v2.1.76', '--to', '2.1.272 (Claude Code)', ...JSON_ALL]);
    expect(report(result)).toMatchObject({ schemaVersion: 1, from: '2.1.76', to: '2.1.272' });
    expect(result.status).toBe(0);
  });

  test.each([
    ['2.0.5', 'The oldest release that works is 2.1.76'],
    ['2.1.82', '2.1.81 and 2.1.83'],
    ['2.1', 'not a Claude Code version'],
  ])('%s is refused', (from, message) => {
    expect(makeProject().cli(['--from', from])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('newer than the data exit 3', () => {
    expect(makeProject().cli(['--from', '2.1.272', '--to', '3.0.0']).status).toBe(3);
  });

  test("default to the installed one, never to a program of the checkout's", () => {
    const { cli, write, options, env } = makeProject(undefined, {
      'node_modules/.bin/claude': '#!/bin/sh\necho 2.1.100',
    });
    const withCheckout = { env: { PATH: `${options.project}/node_modules/.bin:${env.PATH.split(':')[0]}` } };
    expect(cli([], withCheckout)).toMatchObject({ status: 2, stderr: expect.stringContaining('--from') });
    write('../bin/claude', '#!/bin/sh\necho "2.1.200 (Claude Code)"');
    expect(report(cli(JSON_ALL, withCheckout)).from).toBe('2.1.200');
  });

  test.each([
    ['.claude-code-version', '2.1.200\n'],
    ['package-lock.json', { packages: { 'node_modules/@anthropic-ai/claude-code': { version: '2.1.200' } } }],
    ['pnpm-lock.yaml', "packages:\n  '@anthropic-ai/claude-code@2.1.200':\n"],
    ['yarn.lock', '"@anthropic-ai/claude-code@^2.1.0":\n  version "2.1.200"\n'],
    ['.tool-versions', 'nodejs 20.1.0\nclaude 2.1.200\n'],
    ['mise.toml', '[tools]\n"npm:@anthropic-ai/claude-code" = "2.1.200"\n'],
  ])('can be pinned in %s', (file, content) => {
    expect(pinnedIn(makeProject(undefined, { [file]: content }).options.project)?.release).toBe('2.1.200');
  });
});

describe('given calls', () => {
  test('are checked alone, in order, under the flags that claude takes', () => {
    const calls = ['Bash(make)', 'Bash(git push)', 'Write(a.txt)'].flatMap((call) => ['--call', call]);
    const flags = [
      '--allowedTools',
      'Bash(make)',
      '--disallowedTools',
      'Bash(git push)',
      '--permission-mode',
      'acceptEdits',
    ];
    const { calls: checked } = report(
      makeProject().cli(['--from', '2.1.200', '--to', '2.1.201', ...calls, ...flags, ...JSON_ALL]),
    );
    expect(checked.map(({ origin, timeline }) => `${origin} ${timeline[0].outcome}`)).toEqual([
      'given allow',
      'given deny',
      'given allow',
    ]);
  });

  test("may be a hook's own input or a turn's end, with a byte order mark and CRLF", () => {
    const lines = [
      { tool_name: 'Bash', tool_input: { command: 'make' }, permission_mode: 'dontAsk', hook_event_name: 'PreToolUse' },
      { event: 'Stop' },
    ];
    const input = `\uFEFF${lines.map((line) => JSON.stringify(line)).join('\r\n\r\n')}`;
    const { calls } = report(makeProject().cli(['--from', '2.1.200', '--calls', '-', ...JSON_ALL], { input }));
    expect(calls.map(({ timeline }) => timeline[0].outcome)).toEqual(['deny', 'stop']);
  });

  test.each([
    ['{"tool":"Bash","input":{"command":"ls"}}\n{oops', 'calls.jsonl:2: not valid JSON'],
    ['{"tool":"Bash","input":{}}', 'calls.jsonl:1: a Bash call needs a string "command"'],
    ['{"tool":"Read","input":{"file_path":"a"},"mode":"yolo"}', 'calls.jsonl:1: "mode" must be one of'],
    ['\n', 'calls.jsonl: holds no calls'],
  ])('that are broken name file, line and cause: %j', (text, message) => {
    const result = makeProject(undefined, { 'calls.jsonl': text }).cli(['--from', '2.1.76', '--calls', 'calls.jsonl']);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test('any text is a call or an InputError', () => {
    const folders = { project: '/p', home: '/h' };
    const call = fc.tuple(
      fc.constantFrom('Bash(', 'Read(', 'Skill(', 'mcp__a({', 'constructor(', ''),
      fc.string(),
      fc.constantFrom(')', ''),
    );
    const line = fc.dictionary(
      fc.constantFrom('tool', 'tool_name', 'input', 'event', 'cwd', 'mode'),
      fc.oneof(fc.constant('Bash'), fc.jsonValue()),
    );
    const attempt = (parse) => {
      try {
        expect(spellCall(parse(), folders)).not.toBe('');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    };
    const property = fc.property(call, line, (parts, fields) => {
      attempt(() => parseCall(parts.join(''), folders));
      attempt(() => parseCallsFile(JSON.stringify(fields), 'calls', '/p')[0]);
    });
    fc.assert(property, { seed: 2176, numRuns: 500 });
  });
});

test('a closed pipe is no error', () => {
  const { options, env } = makeProject({ permissions: { deny: ['Bash(git push *)'] } });
  const script = '"$0" "$1" --from 2.1.76 --managed-dir "$2" --format json --all | true';
  const { stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI, options.managedDir], {
    cwd: options.project,
    env,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
});

test('a closed standard error leaves the exit status alone', async () => {
  const { options, env } = makeProject();
  const args = [CLI, '--from', 'none', '--managed-dir', options.managedDir];
  const child = spawn(process.execPath, args, { cwd: options.project, env });
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([2, null]);
});

test('a misspelt command, a missing folder and a start below the settings are named', () => {
  const { cli, options } = makeProject({}, { '.git/HEAD': '', 'src/a.ts': '' });
  expect(cli(['explian']).stderr).toContain('"explian" is not a command');
  expect(cli(['fix', 'stray']).status).toBe(2);
  expect(cli(['--from', '2.1.76']).stderr).toBe('');
  expect(cli(['--from', '2.1.76', '--home', 'hmoe']).stderr).toContain('--home: there is no folder hmoe');
  expect(cli(['--from', '2.1.76', '--project', 'src']).stderr).toContain(`add --project ${options.project}\n`);
});

test('colour is for terminals, or on request', () => {
  const { cli } = makeProject();
  expect(cli(['--from', '2.1.76']).stdout).not.toContain('\x1b');
  expect(cli(['--from', '2.1.76', '--color']).stdout).toContain('\x1b[32m');
});

test("flags may stand before a command's name", () => {
  const { cli } = makeProject();
  expect(cli(['--from', '2.1.100', '--to', '2.1.101', 'fix']).stdout).toContain('2.1.100 → 2.1.101');
  expect(cli(['--from', '2.1.100', '--format', 'sarif', 'fix']).status).toBe(2);
});

test.each(['bash', 'Bash ', 'Bash(ls)'])('a calls file that names the tool %j is refused', (tool) => {
  expect(() => parseCallsFile(JSON.stringify({ tool, input: { command: 'ls' } }), 'calls', '/p')).toThrow(/^calls:1: /);
});

test('a narrow terminal shows a call whole, above its outcome', () => {
  const { cli } = makeProject({ permissions: { deny: ['Bash(git push *)'] } });
  const args = ['--from', '2.1.112', '--to', '2.1.113', '--call', 'Bash(env git push origin feature/login)'];
  expect(cli(args, { env: { COLUMNS: '50' } }).stdout).toMatch(/feature\/login\)\s+ask → deny/);
});

test('a setting that turns hooks off is not said to be dropped', () => {
  const { cli } = makeProject({ disableAllHooks: true, hooks: hooksOn('Bash', 'exit 2') });
  expect(cli(['--from', '2.1.112', '--to', '2.1.113']).stdout).toContain('disableAllHooks: true, on 2.1.112');
});
