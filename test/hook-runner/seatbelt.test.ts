import fs from 'node:fs';
import { expect, test } from 'vitest';
import { runProcess } from '../../src/hook-runner/process.js';
import { interferenceIn } from '../../src/hook-runner/sandbox/interference.js';
import { seatbeltProfile, seatbeltSandbox } from '../../src/hook-runner/sandbox/seatbelt.js';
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

test('a hook keeps its real HOME, and gets a temporary folder that is removed', async () => {
  const { setup, home, at, project, write } = machine(FILES);
  write('home/.gitconfig', '[user]\nname = Dev\n[http]\nextraheader = key\n');
  write('sandbox-exec', '#!/bin/sh\nshift 2\nexec "$@"');
  const command = 'echo "$HOME"; echo "$TMPDIR"; git config --global user.name; git config --global http.extraheader';
  const { outcome } = await seatbeltSandbox(viewOf(setup()), home, at('sandbox-exec')).run({
    argv: ['/bin/sh', '-c', command],
    cwd: project,
    env: { HOME: home, PATH: process.env.PATH },
    stdin: '',
    timeoutSeconds: 30,
  });
  const [seenHome, scratch, ...config] = outcome.stdout.trim().split('\n');
  expect([seenHome, fs.existsSync(scratch), config]).toEqual([home, false, ['Dev']]);
});

test.each([
  ['git branch 2>/dev/null | grep -q main && exit 2; :', '', '.git/config'],
  ['echo >> log || exit 0; exit 2', '', 'writes or opens'],
  [
    'grep -q rm && exit 2; :',
    "git: error: couldn't create cache file '/tmp/xcrun_db-a' (errno=Operation not permitted)",
  ],
])('where files are refused, the silence of %s stands only if it needed none', (command, stderr, reason) => {
  const { setup, home, project } = machine({
    'home/project/.git/HEAD': '',
    'home/project/.git/objects/a': '',
    'home/project/.git/config': '[http]\nextraheader = key\n',
  });
  const sandbox = { takesWrites: false, replacesFiles: false };
  const found = interferenceIn({ view: viewOf(setup()), home, sandbox, canShow: () => true })({
    launch: { hook: { command, scripts: [] }, cwd: project, input: {} },
    result: { kind: 'exited', code: 0, stdout: '', stderr },
    environment: { variables: {}, withheld: new Set() },
  });
  expect(found).toEqual(reason && expect.stringContaining(reason));
});

test('the self-test refuses a sandbox that contains nothing', async () => {
  const { setup, project } = machine();
  const open = { run: async (request) => ({ outcome: await runProcess(request) }) };
  expect(await selfTest(open, viewOf(setup()), project)).toBe('it let a connection through');
});
