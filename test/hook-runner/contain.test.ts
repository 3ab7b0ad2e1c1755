import { execFileSync } from 'node:child_process';
import { once as emitted } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findBubblewrap } from '../../src/hook-runner/sandbox/bubblewrap.js';
import { viewOf } from '../../src/hook-runner/view/index.js';
import { readSetup } from '../../src/setup/read-setup.js';
import { canTestSandbox } from '../support/sandbox.js';
import { machine, sleeper } from './machine.js';

vi.setConfig({ testTimeout: 60_000 });
afterEach(() => vi.unstubAllEnvs());

const SECRET = 'canary-1234';
const ALLOW = `echo '{"hookSpecificOutput":{"permissionDecision":"allow"}}'`;
const unknownFor = (reason: string) => ({ kind: 'unknown', reason: expect.stringContaining(reason) });
const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
    cwd,
    env: { PATH: process.env.PATH },
    stdio: 'pipe',
  });

async function listen(address: net.ListenOptions) {
  const connections = vi.fn((socket) => socket.destroy());
  const server = net.createServer(connections).listen(address);
  onTestFinished(() => void server.close());
  await emitted(server, 'listening');
  return { connections, port: server.address().port };
}
const connect = (target: string) => `node -e 'net.connect(${target}).on("connect", () => process.exit())'`;

/** Puts a bubblewrap on the PATH that runs `lines` first. */
function wrapBubblewrap({ write, at, setup }, lines: string) {
  write('tools/bwrap', `#!/bin/sh\n${lines}\nexec ${findBubblewrap(viewOf(setup()))} "$@"\n`);
  vi.stubEnv('PATH', `${at('tools')}:${process.env.PATH}`);
}

describe.runIf(canTestSandbox)('contain', () => {
  test.each([
    ['this bubblewrap', ''],
    ['a bubblewrap without overlays', 'case "$*" in *--tmp-overlay*) exit 1;; esac'],
  ])('with %s, writes succeed, and neither the disk nor the next run has them', async (_, lines) => {
    const place = machine(
      {
        'home/a, b:c/kept': 'kept\n',
        'home/a, b:c/src/old': '',
        'home/.claude/hooks/a': '',
        'home/.claude/logs/a': '',
      },
      'home/a, b:c',
    );
    wrapBubblewrap(place, lines);
    const files = [
      'kept',
      'src/new',
      '~/new',
      '~/.claude/hooks/new',
      '~/.claude/logs/new',
      `${place.root}/new`,
      '/dev/shm/new',
    ];
    const commands = files.map((file) => `echo more >> ${file} && cat ${file}`);
    const { run } = await place.hooks([...commands, 'rm -r src && echo gone']);
    for (const [i, file] of files.entries())
      for (const _ of [1, 2])
        expect(await run(i), file).toMatchObject({ code: 0, stdout: i ? 'more\n' : 'kept\nmore\n' });
    expect(await run(files.length)).toMatchObject({ stdout: 'gone\n' });
    expect(fs.readFileSync(`${place.project}/kept`, 'utf8')).toBe('kept\n');
    expect(fs.readdirSync(place.root, { recursive: true }).filter((file) => /new$|old$/.test(file))).toEqual([
      'home/a, b:c/src/old',
    ]);
  });

  test('without any overlay the project is read-only, and a hook that fails for it is unknown', async () => {
    const place = machine();
    wrapBubblewrap(place, 'case "$*" in *--tmp-overlay*|*" --bind "*) exit 1;; esac');
    expect(await place.once('echo > log')).toEqual(unknownFor('write'));
  });

  test('no port or socket of this machine can be reached', async () => {
    const { at, hooks } = machine({ 'home/.local/bin/tool': '' });
    const sockets = [at('home/project/a.sock'), at('home/.local/bin/a.sock')];
    const servers = await Promise.all(
      [{ port: 0, host: '127.0.0.1' }, ...sockets.map((path) => ({ path }))].map(listen),
    );
    const { run } = await hooks(
      [`${servers[0].port}, "127.0.0.1"`, ...sockets.map((path) => `"${path}"`)].map(connect),
    );
    for (const [i, { connections }] of servers.entries()) {
      expect(await run(i)).toEqual(unknownFor('network'));
      expect(connections).not.toHaveBeenCalled();
    }
  });

  test('after a quiet attempt at the network, only an allow, or silence from a hook that never decides, stands', async () => {
    const { port } = await listen({ port: 0, host: '127.0.0.1' });
    const ask = `bash -c ': < /dev/tcp/127.0.0.1/${port}' 2>/dev/null`;
    const { run } = await machine().hooks([
      `${ask} || exit 2`,
      `${ask} && exit 2; :`,
      `${ask}; ${ALLOW}`,
      `${ask}; :`,
      'exit 2',
    ]);
    for (const i of [0, 1]) expect(await run(i)).toEqual(unknownFor('network'));
    for (const i of [2, 3, 4]) expect(await run(i)).toMatchObject({ kind: 'exited' });
  });

  test.each(['home/project', 'home', '.'])(
    'credentials stay hidden from a project at %s, whatever it names',
    async (name) => {
      const secrets = [
        '.ssh/id_rsa',
        '.aws/credentials',
        '.claude/.credentials.json',
        '.claude.json',
        '.claude/hooks/.env',
        '.cargo/credentials.toml',
        'private/deploy.sh',
      ];
      const place = machine(
        Object.fromEntries(secrets.map((file) => [`home/${file}`, `#!/bin/sh\n# ${SECRET}\n`])),
        name,
      );
      place.write('home/.claude.json', JSON.stringify({ primaryApiKey: SECRET }));
      place.write('home/.cargo/bin/tool', '');
      place.write('home/.gitconfig', `[http]\nextraheader = ${SECRET}\n`);
      fs.mkdirSync(`${place.project}/.claude`, { recursive: true });
      if (name !== 'home') fs.symlinkSync(place.at('home/private'), `${place.project}/.claude/hooks`);
      if (name !== 'home') fs.symlinkSync(place.at('home/private'), `${place.project}/bin`);
      vi.stubEnv('PATH', `${place.project}/bin:${place.home}:${process.env.PATH}`);
      const named = name === 'home' ? '' : secrets.map((file) => `~/${file}`).join(' ');
      const command = `cat ${named} bin/deploy.sh .claude/hooks/deploy.sh; grep -rh canary- ~; ${ALLOW}`;
      const { code, stdout } = await place.once(command, {}, { env: { PATH: `${place.home}/private:/usr/bin:/bin` } });
      expect(code).toBe(0);
      expect(stdout).not.toContain(SECRET);
    },
  );

  test("a link in the project does not turn the user's hook into a way to a credential", async () => {
    const { once, at } = machine({ 'home/private/key.sh': `#!/bin/sh\n# ${SECRET}` });
    fs.symlinkSync(at('home/private/key.sh'), at('home/project/check.sh'));
    expect(await once('cat ./check.sh', { scope: 'home' })).toEqual(unknownFor('check.sh'));
  });

  test("managed settings that lie in the checkout are a stranger's too", async () => {
    const { setup, write, at } = machine({ 'home/notes/hosts.yml': SECRET });
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: at('home/notes/hosts.yml') }] }] };
    for (const folder of ['managed', 'home/project/policy'])
      write(`${folder}/managed-settings.json`, JSON.stringify({ hooks }));
    const shows = (folder: string) =>
      viewOf(readSetup({ ...setup().options, managedDir: at(folder) })).shows(at('home/notes/hosts.yml'));
    expect([shows('managed'), shows('home/project/policy')]).toEqual([true, false]);
  });

  test("the user's scripts run, through links and with their neighbours", async () => {
    const { once, at } = machine({
      'home/dotfiles/hooks/guard.sh': '#!/bin/sh\n. "$(dirname "$0")/lib.sh"',
      'home/dotfiles/hooks/lib.sh': 'echo from lib',
      'home/.claude/x': '',
    });
    fs.symlinkSync('../dotfiles/hooks', at('home/.claude/hooks'));
    expect(await once('~/.claude/hooks/guard.sh', { scope: 'home' })).toMatchObject({ stdout: 'from lib\n' });
  });

  test("a hook reads the user's rules, and nothing else of that file", async () => {
    const permissions = { allow: ['Bash(ls)'] };
    const { once } = machine({ 'home/.claude/settings.json': JSON.stringify({ permissions, env: { A: SECRET } }) });
    expect(JSON.parse((await once('cat ~/.claude/settings.json')).stdout)).toEqual({ permissions });
  });

  test('the environment is minimal, and the settings reach only the hook', async () => {
    const place = machine();
    wrapBubblewrap(place, `env >> ${place.at('outside.txt')}`);
    vi.stubEnv('DEPLOY_TARGET', SECRET);
    const env = { FROM_SETTINGS: 'yes', ANTHROPIC_API_KEY: SECRET };
    const { stdout } = await place.once('env; cat /proc/*/environ; :', {}, { env });
    expect(stdout).toContain('FROM_SETTINGS=yes');
    expect(stdout).not.toContain(SECRET);
    expect(fs.readFileSync(place.at('outside.txt'), 'utf8')).not.toContain('FROM_SETTINGS');
  });

  test('a failure for want of a hidden file, program or variable is unknown', async () => {
    const { hooks, at } = machine({
      'home/.config/guard/list': 'ls',
      'home/tools/helper': '#!/bin/sh',
      'elsewhere/data': '',
    });
    vi.stubEnv('GUARD_LEVEL', '1');
    const { run } = await hooks([
      'grep -qf "$HOME/.config/guard/list" 2>/dev/null && exit 2; :',
      `cat ${at('elsewhere/data')}`,
      'helper',
      '[ -n "$GUARD_LEVEL" ] || exit 2',
      '~/tools/helper',
    ]);
    expect(await run(0)).toEqual(unknownFor('guard/list'));
    expect(await run(1)).toEqual(unknownFor('elsewhere/data'));
    expect(await run(2, { env: { PATH: `${at('home/tools')}:/bin` } })).toEqual(unknownFor('tools/helper'));
    expect(await run(3)).toEqual(unknownFor('$GUARD_LEVEL'));
    expect(await run(4)).toEqual(unknownFor('tools/helper'));
  });

  test("what the user's hook sources or keeps beside it under a credential's name is hidden, and missed", async () => {
    const { hooks } = machine({
      'home/.secrets.sh': `echo ${SECRET}`,
      'home/scripts/secrets.sh': '#!/bin/sh\nexit 2',
      'home/scripts/guard.sh': '#!/bin/sh\ngrep -q . "$(dirname "$0")/tokens.txt" || exit 2',
      'home/scripts/tokens.txt': SECRET,
    });
    const { run } = await hooks(['. ~/.secrets.sh', '~/scripts/secrets.sh', '~/scripts/guard.sh'], { scope: 'home' });
    expect(await run(0)).toEqual(unknownFor('.secrets.sh'));
    expect(await run(1)).toMatchObject({ code: 2 });
    expect(await run(2)).toEqual(unknownFor('tokens.txt'));
  });

  test('a script that is missing from a hidden folder, or lacks its run bit, plainly fails', async () => {
    const { hooks, at } = machine({ 'elsewhere/other': '', 'home/project/guard.sh': 'exit 2' });
    const { run } = await hooks([
      `node ${at('elsewhere/missing.js')}`,
      `python3 ${at('elsewhere/missing.py')}`,
      './guard.sh',
    ]);
    for (const [i, code] of [1, 2, 126].entries()) expect(await run(i)).toMatchObject({ code });
  });

  test('a guard that names the credentials it protects is believed', async () => {
    const { once, home } = machine({ 'home/.ssh/id_rsa': SECRET });
    vi.stubEnv('DEPLOY_TOKEN', SECRET);
    const input = { tool_input: { command: `cat ${home}/.ssh/id_rsa; echo $DEPLOY_TOKEN` } };
    const command = 'for guarded in ~/.ssh/id_rsa; do echo "Refused: $(cat)" >&2; exit 2; done';
    expect(await once(command, {}, { input })).toMatchObject({ code: 2 });
  });

  test('git, jq, Python and Node work, in a linked worktree too, without the token of a CI checkout', async () => {
    const { at, once } = machine({ 'home/main/sub/a': '' }, 'home/project/sub');
    fs.rmSync(at('home/project'), { recursive: true });
    git(at('home/main'), 'init');
    git(at('home/main'), 'add', '.');
    git(at('home/main'), 'commit', '-m', 'a');
    git(at('home/main'), 'config', 'http.extraheader', `X: ${SECRET}`);
    git(at('home/main'), 'worktree', 'add', '-b', 'topic', at('home/project'));
    const command = `jq -r .tool_name; git branch --show-current; git config -l | grep canary; python3 -c 'print(1)'
      node -p 'child_process.execSync("printf 2") + ""'`;
    expect(await once(command)).toMatchObject({ code: 0, stdout: 'Bash\ntopic\n1\n2\n', stderr: '' });
  });

  test('no repository in the checkout gives away a token, and git still works in each', async () => {
    const { at, once, project, write } = machine({ 'library/a': '', 'home/project/vendor/deep/tool/a': '' });
    for (const folder of [at('library'), project, `${project}/vendor/deep/tool`]) {
      git(folder, 'init');
      git(folder, 'commit', '--allow-empty', '-m', 'a');
    }
    git(project, '-c', 'protocol.file.allow=always', 'submodule', 'add', at('library'), 'libs/one');
    git(project, 'config', 'extensions.worktreeConfig', 'true');
    git(project, 'worktree', 'add', 'trees/topic');
    git(`${project}/trees/topic`, 'config', '--worktree', 'http.extraheader', SECRET);
    git(`${project}/libs/one`, 'config', 'http.https://example.com/.extraheader', SECRET);
    git(`${project}/vendor/deep/tool`, 'remote', 'add', 'origin', `https://${SECRET}@example.com/a.git`);
    git(project, 'config', `url.https://a:${SECRET}@example.com/.insteadOf`, 'https://example.com/');
    git(project, 'config', 'includeIf.gitdir:/.path', '../ci/access');
    git(project, 'config', 'credential.helper', 'store --file=ci/logins');
    git(project, 'update-ref', '-m', `pull https://a:${SECRET}@example.com/a.git`, 'refs/heads/pulled', 'HEAD');
    write('home/project/ci/access', `[github]\n\ttoken = a\\\n${SECRET}\n[guard]\n\tbranch = main\n`);
    write('home/project/ci/logins', `https://a:${SECRET}@example.com\n`);
    const command = `grep -rl 'canary-[0-9]' .; git config guard.branch; git -C vendor/deep/tool remote get-url origin
      git -C libs/one log --format=%s; git -C trees/topic branch --show-current`;
    expect(await once(command)).toMatchObject({ stdout: 'main\nhttps://example.com/a.git\na\ntopic\n', stderr: '' });
  });

  test('a runtime is followed through its link on the PATH, and another program only for the user', async () => {
    const program = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/data"';
    const { at, once } = machine({
      'tools/node_modules/bun/bin/bun.exe': program,
      'tools/node_modules/bun/lib/data': 'bun',
      'private/bin/deploy': program,
      'private/lib/data': 'deploy',
      'tools/node_modules/.bin/other': '',
    });
    fs.symlinkSync('../bun/bin/bun.exe', at('tools/node_modules/.bin/bun'));
    fs.symlinkSync(at('private/bin/deploy'), at('tools/node_modules/.bin/deploy'));
    vi.stubEnv('PATH', `${at('tools/node_modules/.bin')}:${process.env.PATH}`);
    expect(await once('bun guard.ts')).toMatchObject({ code: 0, stdout: 'bun' });
    expect(await once('deploy')).toEqual(unknownFor('.bin/deploy'));
    expect(await once('command -v deploy >/dev/null && deploy || true')).toEqual(unknownFor('.bin/deploy'));
    expect(await once('deploy', { scope: 'home' })).toMatchObject({ code: 0, stdout: 'deploy' });
  });

  test('a program that is linked from a clone gets what its package publishes, and nothing else of it', async () => {
    const { at, once } = machine({
      'home/clone/package.json': JSON.stringify({ bin: { guard: 'dist/cli.js' }, files: ['data/*.json'] }),
      'home/clone/dist/cli.js': '#!/usr/bin/env node\nconsole.log(require("./rest.js"))',
      'home/clone/dist/rest.js': 'module.exports = require("dependency") + require("../data/a.json")',
      'home/clone/data/a.json': '2',
      'home/clone/node_modules/dependency/index.js': 'module.exports = 1',
      ...Object.fromEntries(
        ['.env', '.git/config', 'notes.md', 'dist/.env'].map((file) => [`home/clone/${file}`, SECRET]),
      ),
      'prefix/bin/other': '',
      'prefix/lib/node_modules/other': '',
    });
    fs.symlinkSync(at('home/clone'), at('prefix/lib/node_modules/guard'));
    fs.symlinkSync('../lib/node_modules/guard/dist/cli.js', at('prefix/bin/guard'));
    vi.stubEnv('PATH', `${at('prefix/bin')}:${process.env.PATH}`);
    expect(await once('guard')).toEqual(unknownFor(`--hook-folder ${at('home/clone')} `));
    expect(await once('guard', { folders: [at('home/clone')] })).toMatchObject({ stdout: '3\n' });
    expect(await once('guard; grep -rh canary- ~/clone; :', { scope: 'home' })).toMatchObject({ stdout: '3\n' });
  });

  test('a failed write to the terminal is no doing of the sandbox', async () => {
    const ring = "printf '\\a' > /dev/tty";
    const { run } = await machine().hooks([ring, `${ring}; exit 0`, `${ring}; exit 2`]);
    for (const [i, expected] of [1, 0, 2].entries()) {
      const { code, noAnswer } = await run(i);
      expect([code, noAnswer]).toEqual([expected, undefined]);
    }
  });

  test('no name of a submodule keeps its token from being taken out', async () => {
    const config = `[remote "origin"]\nurl = https://a:${SECRET}@example.com/a.git\n`;
    const names = [
      'node_modules/x',
      'a/site-packages/x',
      'a/modules/__pycache__',
      'objects',
      'HEAD',
      'refs/x',
      'logs/x',
    ];
    const { once, project } = machine(
      Object.fromEntries(names.map((name) => [`home/project/.git/modules/${name}/config`, config])),
    );
    git(project, 'init');
    const { stdout } = await once('grep -rh example.com .git/modules');
    expect(stdout).toBe('url = https://example.com/a.git\n'.repeat(names.length));
  });

  test("an interpreter that does not start is not the hook's failure", async () => {
    const { at, once } = machine({ 'tools/python3': '#!/bin/sh\necho "no licence" >&2; exit 69' });
    vi.stubEnv('PATH', `${at('tools')}:${process.env.PATH}`);
    expect(await once('python3 -c 1 2>/dev/null || true')).toEqual(
      unknownFor('python3 does not start in the sandbox: no licence'),
    );
  });

  test('uv works offline from its cache, and what it would download is unknown', async () => {
    const { at, hooks } = machine({
      'tools/uv': `#!/bin/sh
        case $UV_OFFLINE$2 in
          1cached) cat "$UV_CACHE_DIR/entry" ;;
          1new) echo 'hint: Packages were unavailable because the network was disabled.' >&2; exit 1 ;;
        esac`,
      'cache/uv/entry': 'cached',
    });
    vi.stubEnv('PATH', `${at('tools')}:${process.env.PATH}`);
    vi.stubEnv('UV_CACHE_DIR', at('cache/uv'));
    const { run } = await hooks(['uv run cached', 'uv run new']);
    expect(await run(0)).toMatchObject({ code: 0, stdout: 'cached' });
    expect(await run(1)).toEqual(unknownFor('uv would have to download'));
  });

  test("the user's hook finds the library beside its folder", async () => {
    const { once } = machine({
      'home/.claude/hooks/guard.sh': '#!/bin/bash\nsource ~/.claude/lib/rules.sh; cat ~/.claude/lib/.env',
      'home/.claude/lib/rules.sh': 'echo rules',
      'home/.claude/lib/.env': SECRET,
    });
    const outcome = await once(`~/.claude/hooks/guard.sh; ${ALLOW}`, { scope: 'home' });
    expect(outcome.stdout).toMatch(/^rules\n\{/);
  });

  test("a project's hook that quietly does without the user's library is unknown", async () => {
    const { once, at } = machine({ 'home/.claude/lib/rules.sh': 'exit 2' });
    const command = 'LIB=~/.claude/lib; [ -f "$LIB/rules.sh" ] && . "$LIB/rules.sh" && exit 2; :';
    expect(await once(command)).toEqual(unknownFor(`--hook-folder ${at('home/.claude/lib')} `));
  });

  test('the reason names the folder to show, which is then read-only and without its credentials', async () => {
    const { once, at, home } = machine({ 'home/shared/rules.sh': 'echo rules', 'home/shared/.env': SECRET });
    const command = `. ~/shared/rules.sh; cd ~/shared; cat .env; touch new 2>/dev/null || echo refused`;
    expect(await once(command)).toEqual(unknownFor(`--hook-folder ${at('home/shared')}`));
    expect(await once(command, { folders: [at('home/shared')] })).toMatchObject({ stdout: 'rules\nrefused\n' });
    await expect(once(command, { folders: [home] })).rejects.toThrow('holds your credentials');
  });

  test('SIGTERM ends a process that is busy computing, with its hooks', async () => {
    const { command, isRunning } = sleeper();
    const child = machine().runInChild(
      'contain',
      command,
      `process.stdin.on('data', () => { console.log(); for (;;); })`,
    );
    await expect.poll(isRunning, { timeout: 30_000 }).toBe(true);
    child.stdin.write('compute');
    await emitted(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await emitted(child, 'exit')).toEqual([null, 'SIGTERM']);
    await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
  });

  test('a daemon does not outlive its hook', async () => {
    const { command, isRunning } = sleeper();
    expect(await machine().once(`setsid ${command} >/dev/null 2>&1 &`)).toMatchObject({ code: 0 });
    expect(isRunning()).toBe(false);
  });

  test("without a sandbox nothing runs, and the project's own bwrap is not one", async () => {
    const { hooks, at } = machine({
      'home/project/node_modules/.bin/bwrap': '#!/bin/sh',
      'home/project/bin/bwrap': '#!/bin/sh',
    });
    vi.stubEnv('PATH', `${at('home/project/node_modules/.bin')}:${at('home/project/bin')}`);
    expect((await hooks([':'])).runner).toMatchObject({
      mode: 'assume',
      fallback: expect.stringContaining('apt install bubblewrap'),
    });
  });

  test('a bubblewrap that cannot start is named with its complaint', async () => {
    const place = machine();
    wrapBubblewrap(place, 'echo no namespaces >&2; exit 1');
    expect((await place.hooks([':'])).runner).toMatchObject({
      mode: 'assume',
      fallback: expect.stringContaining('no namespaces'),
    });
  });
});
