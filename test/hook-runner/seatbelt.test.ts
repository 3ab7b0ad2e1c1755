import fs from 'node:fs';
import { expect, test } from 'vitest';
import { runProcess } from '../../src/hook-runner/process.js';
import { buildHome, seatbeltProfile } from '../../src/hook-runner/sandbox/seatbelt.js';
import { selfTest } from '../../src/hook-runner/sandbox/self-test.js';
import { viewOf } from '../../src/hook-runner/view/index.js';
import { machine } from './machine.js';

const FILES = { 'home/.claude/hooks/guard.sh': 'guard', 'home/.claude/hooks/.env': 'key', 'home/.ssh/id_rsa': 'key' };

test('the profile allows what is shown, then denies the credentials inside it, and quotes paths', () => {
  const { setup, home } = machine(FILES, 'home/a "b"');
  const rules = seatbeltProfile(viewOf(setup()), '/scratch').split('\n');
  expect(rules.filter((rule) => rule.includes(home))).toEqual([
    `(allow file-read* (subpath "${home}/a \\"b\\""))`,
    `(allow file-read* (subpath "${home}/.claude/hooks"))`,
    `(deny file-read-data (subpath "${home}/.claude/hooks/.env"))`,
  ]);
});

test('the stand-in home links to what is shown and has nothing else', () => {
  const { setup, home, at } = machine(FILES);
  buildHome(viewOf(setup()), home, at('stand-in'));
  expect(fs.readdirSync(at('stand-in'))).toEqual(['.claude', '.gitconfig', 'project']);
  expect(fs.readFileSync(at('stand-in/.claude/hooks/guard.sh'), 'utf8')).toBe('guard');
});

test('the self-test refuses a sandbox that contains nothing', async () => {
  const { setup, project } = machine();
  const open = { run: async (request) => ({ outcome: await runProcess(request) }) };
  expect(await selfTest(open, viewOf(setup()), project)).toBe('it let a connection through');
});
