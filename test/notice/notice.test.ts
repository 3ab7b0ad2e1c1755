import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { NEWEST } from '../../src/index.js';
import { CLI, hooksOn, makeProject } from '../support/project.js';

const GUARD = { hooks: hooksOn('mcp__issue-tracker', 'exit 2') };

function makeSessions(settings = GUARD) {
  const project = makeProject(settings);
  const start = (release, env = {}) => {
    const { status, stdout, stderr } = project.cli(['notice', '--hooks', 'assume'], {
      env: { AI_AGENT: `claude-code_${release.replaceAll('.', '-')}_harness`, ...env },
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout && JSON.parse(stdout);
  };
  const state = () => {
    const folder = `${project.options.home}/.local/state/cc-upgrade-check/notice`;
    return `${folder}/${fs.readdirSync(folder)[0]}`;
  };
  return { ...project, start, state };
}

test('the first start under a new release says what broke, to the person alone, and no other start does', () => {
  const { start } = makeSessions();
  expect([start('2.1.193'), start('2.1.193')]).toEqual(['', '']);
  const answer = start('2.1.195');
  expect(Object.keys(answer)).toEqual(['systemMessage']);
  expect(answer.systemMessage.split('\n')).toEqual([
    expect.stringContaining('2.1.193 → 2.1.195: 1 change broke'),
    expect.stringContaining('guard lost, .claude/settings.json:'),
    expect.stringContaining('cc-upgrade-check --from 2.1.193 --to 2.1.195'),
  ]);
  expect([start('2.1.195'), start('2.1.193'), start('2.1.196')]).toEqual(['', '', '']);
});

test("a script's start leaves the notice for a person's", () => {
  const { start } = makeSessions();
  start('2.1.193');
  start('2.1.195', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' });
  expect(start('2.1.195').systemMessage).toContain('broke');
});

test('an older release is found on PATH', () => {
  const { cli, write, start } = makeSessions();
  write('../bin/claude', '#!/bin/sh\necho "2.1.100 (Claude Code)"');
  expect(cli(['notice']).stdout).toBe('');
  expect(start('2.1.195').systemMessage).toContain('2.1.100 → 2.1.195');
});

test('of starts at the same time, one speaks', async () => {
  const { start, env, options } = makeSessions();
  start('2.1.193');
  const args = [CLI, 'notice', '--to', '2.1.195', '--hooks', 'assume', '--managed-dir', options.managedDir];
  const runs = await Promise.all(
    [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args, { cwd: options.project, env })),
  );
  expect(runs.filter(({ stdout }) => stdout)).toHaveLength(1);
});

test('a release newer than the data is mentioned once', () => {
  const { start } = makeSessions({});
  start(NEWEST);
  expect(start('9.0.0').systemMessage).toContain('9.0.0 is newer than');
  expect(start('9.0.0')).toBe('');
});

test('a release that was newer than the data is checked once the data has it', () => {
  const { start, state } = makeSessions();
  start('2.1.193');
  fs.writeFileSync(`${state()}/2.1.195.unknown`, '');
  expect(start('2.1.195').systemMessage).toContain('broke');
});

test('a check that was cut short is made again', () => {
  const { start, state } = makeSessions();
  start('2.1.193');
  fs.writeFileSync(`${state()}/2.1.195.pending`, '');
  expect(start('2.1.195')).toBe('');
  fs.utimesSync(`${state()}/2.1.195.pending`, 1, 1);
  expect(start('2.1.195').systemMessage).toContain('broke');
});

test('nothing fails a start', () => {
  const { start, cli, write, root } = makeSessions();
  expect(start('2.1.195', { XDG_STATE_HOME: `${root}/project/.claude/settings.json` })).toBe('');
  expect(cli(['notice', '--nonsense', '--to', 'soon'])).toMatchObject({ status: 0, stdout: '', stderr: '' });
  start('2.1.193');
  write('.cc-upgrade-check-baseline.json', 'nonsense');
  expect(start('2.1.195').systemMessage).toMatch(/could not check[^\n]*\n.*baseline/);
});
