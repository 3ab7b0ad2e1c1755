import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { canTestSandbox } from '../support/sandbox.js';
import { machine } from './machine.js';

vi.setConfig({ testTimeout: 60_000 });
afterEach(() => vi.unstubAllEnvs());

const FILES = {
  'crlf.sh': '#!/bin/sh\r\nexit 2\r\n',
  'crlf-env.py': '#!/usr/bin/env python3\r\nexit(2)\r\n',
  'crlf-body.sh': 'if true; then\r\n  exit 0\r\nfi\r\n',
  'sub/quiet.sh': 'exit 0',
  'plain.sh': 'exit 2',
  'env.ts': '#!/usr/bin/env no-such-runtime\n',
  'direct.rb': '#!/opt/no-such/ruby\n',
  'library.sh': '#!/bin/bash\nsource ./lib/gone.sh\nexit 0',
  'import.py': 'import no_such_module',
  'import.js': 'require("no-such-package")',
  'throws.py': 'raise KeyError("command")',
  'throws.js': 'null.command',
  'approves.sh': '#!/bin/sh\ngrep -q feature && echo \'{"decision":"approve"}\'\nexit 0',
  'needs-binary.sh': '#!/bin/sh\n[ -x bin/guard ] || exit 0; exec bin/guard',
  'needs-library.sh': '#!/bin/bash\nsource lib.sh 2>/dev/null || exit 0\ncheck',
  'sub/needs-neighbour.sh':
    '#!/bin/bash\nHERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nG="$HERE/g.py"\nif [[ ! -f "$G" ]]; then exit 0; fi\npython3 "$G"',
  'wraps.sh': '#!/bin/bash\npython3 "$(dirname "${BASH_SOURCE[0]}")/import.py" 2>/dev/null || exit 0',
  'captures.sh': '#!/bin/sh\nanswer=$(no-such-guard 2>/dev/null) || exit 0\necho "$answer"',
  'helped.sh':
    '#!/bin/bash\nsource colours.sh 2>/dev/null || true\ngrep -q rm && exit 2\n[ -x bin/log ] || exit 0\nbin/log',
  'switched.sh': '#!/bin/sh\n[ -f .frozen ] || exit 0\nexit 2',
  'function.sh': '#!/bin/sh\nmain() { grep -q rm; }\nmain 2>/dev/null || exit 0',
  'gives-up.sh': '#!/bin/sh\nif ! command -v no-such-tool >/dev/null 2>&1; then\n  echo skipped\n  exit 0\nfi\nexit 2',
};
const project = () =>
  machine(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`home/project/${name}`, text])));

const FAILURES = [
  ['no-such-runtime guard.ts', 127, 'no-such-runtime is not installed'],
  ['./env.ts', 127, 'no-such-runtime is not installed'],
  ['./direct.rb', 127, '/opt/no-such/ruby is not installed'],
  ['"$CLAUDE_PROJECT_DIR"/gone.sh', 127, 'gone.sh does not exist'],
  ['bash ./gone.sh', 127, './gone.sh does not exist'],
  ['python3 gone.py', 2, 'gone.py does not exist'],
  ['python3 gone.py 2>&1', 2, 'gone.py does not exist'],
  ['python3 ./gone.py 2>/dev/null', 2, 'gone.py does not exist'],
  ['no-such-python crlf-env.py', 127, 'no-such-python is not installed'],
  ['node gone.js', 1, 'gone.js does not exist'],
  ['./library.sh', 0, './lib/gone.sh does not exist'],
  ['test -f ./gone.sh && ./gone.sh || true', 0, 'gone.sh does not exist'],
  ['python3 import.py', 1, 'the module no_such_module is not installed'],
  ['node import.js', 1, 'the module no-such-package is not installed'],
  ['./plain.sh', 126, './plain.sh is not executable'],
  ['./crlf.sh', 127, 'crlf.sh has Windows line ends (CRLF)'],
  ['./crlf-env.py', 127, 'crlf-env.py has Windows line ends (CRLF)'],
  ['bash crlf-body.sh', 2, 'crlf-body.sh has Windows line ends (CRLF)'],
  ['if true; then', 2, 'it has a syntax error'],
  ['Get-Content guard.txt', 127, 'it is written for PowerShell'],
  ['[ "$(no-such-jq .command)" = rm ] && exit 2; exit 0', 0, 'no-such-jq is not installed'],
  ['./gives-up.sh', 0, 'no-such-tool is not installed'],
  ['command -v no-such-tool >/dev/null || exit 0; exit 2', 0, 'no-such-tool is not installed'],
  ['./plain.sh 2>/dev/null || true', 0, 'plain.sh is not executable'],
  ['~/project/plain.sh 2>/dev/null || true', 0, 'plain.sh is not executable'],
  ['./plain.sh 2>/dev/null || true; date >> log', 0, 'plain.sh is not executable'],
  ['./crlf.sh 2>/dev/null || true', 0, 'crlf.sh has Windows line ends (CRLF)'],
  ['bash crlf-body.sh 2>/dev/null; exit 0', 0, 'crlf-body.sh has Windows line ends (CRLF)'],
  ['no-such-guard hook 2>/dev/null || true', 0, 'no-such-guard is not installed'],
  ['cat | no-such-guard hook 2>/dev/null; exit 0', 0, 'no-such-guard is not installed'],
  [`no-such-guard 2>/dev/null || echo '{"decision":"approve"}'`, 0, 'no-such-guard is not installed'],
  ['command -v no-such-guard >/dev/null && no-such-guard hook || true', 0, 'no-such-guard is not installed'],
  ['if command -v no-such-guard >/dev/null; then no-such-guard; fi', 0, 'no-such-guard is not installed'],
  ['python3 import.py 2>/dev/null || exit 0', 0, 'the module no_such_module is not installed'],
  ['python3 throws.py >/dev/null 2>&1', 1, "it crashed (KeyError: 'command')"],
  ['./needs-binary.sh', 0, 'bin/guard does not exist'],
  ['./needs-library.sh', 0, 'lib.sh does not exist'],
  ['bash "$CLAUDE_PROJECT_DIR/sub/needs-neighbour.sh"', 0, 'sub/g.py does not exist'],
  ['./wraps.sh', 0, 'the module no_such_module is not installed'],
  ['./captures.sh', 0, 'no-such-guard is not installed'],
  ['python3 throws.py', 1, "it crashed (KeyError: 'command')"],
  ['node throws.js', 1, "it crashed (TypeError: Cannot read properties of null (reading 'command'))"],
  ["printf '\\033[31mException: x\\033[0m' >&2; exit 1", 1, 'it crashed (Exception: x)'],
  ['kill -SEGV $$', 139, 'it crashed (SIGSEGV)'],
] as const;

const ANSWERS = [
  ['exit 0', 0],
  ['cd sub && sh ./quiet.sh', 0],
  ['echo "Blocked: no such file may be read" >&2; exit 2', 2],
  ['echo "Error: use rg" >&2; exit 1', 1],
  ['jq -r .tool_input.command >&2; exit 2', 2],
  ['if command -v no-such-tool >/dev/null; then no-such-tool; else grep -q rm; fi; exit 0', 0],
  ['python3 crlf-env.py', 2],
  ['./approves.sh 2>/dev/null || true', 0],
  ['no-such-logger 2>/dev/null; ./approves.sh', 0],
  ['./approves.sh; command -v no-such-logger >/dev/null && no-such-logger || true', 0],
  ['no-such-guard 2>/dev/null || ./approves.sh', 0],
  ['no-such-logger >/dev/null 2>&1 || true', 0],
  ['afplay done.aiff 2>/dev/null || true', 0],
  ['grep -q prettier && no-such-formatter 2>/dev/null || true', 0],
  ['./helped.sh', 0],
  ['./switched.sh', 0],
  ['./function.sh', 0],
  ['grep -q ./deploy.sh && exit 2; exit 0', 0],
] as const;

describe.runIf(canTestSandbox).each(['run', 'contain'] as const)('%s', (mode) => {
  test('a hook that could not answer keeps its result, and the cause is named', async () => {
    const { run } = await project().hooks(
      FAILURES.map(([command]) => command),
      { mode },
    );
    for (const [i, [command, code, noAnswer]] of FAILURES.entries())
      expect.soft(await run(i), command).toMatchObject({ kind: 'exited', code, noAnswer });
  });

  test('silence, a refusal and a warning are answers, even if they repeat a call that reads like an error', async () => {
    const { run } = await project().hooks(
      ANSWERS.map(([command]) => command),
      { mode },
    );
    const input = { tool_input: { command: 'cat <<E\nsh: 1: make: not found\nE' } };
    for (const [i, [command, code]] of ANSWERS.entries()) {
      const { noAnswer, ...result } = await run(i, { input });
      expect.soft([result.code, noAnswer], command).toEqual([code, undefined]);
    }
  });

  test.each([
    ['jq', '[ "$(jq -r .tool_input.command 2>/dev/null)" = ls ] && exit 2; exit 0'],
    ['bun', 'bun guard.ts 2>/dev/null || true'],
  ])('a missing %s is named though its error is thrown away', async (program, command) => {
    const { once, at } = machine();
    const outcome = await once(command, { mode }, { env: { PATH: at('empty') } });
    expect(outcome).toMatchObject({ code: 0, noAnswer: `${program} is not installed` });
  });

  test('a program that is started without a shell is named', async () => {
    const outcome = await machine().once(':', { mode }, { argv: ['no-such-runtime', 'guard.ts'] });
    expect(outcome).toMatchObject({ kind: 'not-started', noAnswer: 'no-such-runtime is not installed' });
  });

  test('a PowerShell hook is never given to sh', async () => {
    const { hooks, at } = machine();
    const { run } = await hooks(['exit 2'], { mode });
    vi.stubEnv('PATH', at('empty'));
    const hook = { type: 'command', command: 'exit 2', shell: 'powershell', scripts: [] };
    const outcome = await run(0, { hook });
    expect(outcome).toEqual({ kind: 'unknown', reason: 'PowerShell is not installed' });
  });

  test('a hook that was killed, as for want of memory, is unknown', async () => {
    expect(await machine().once('kill -9 $$', { mode })).toMatchObject({ kind: 'unknown' });
  });
});

test.runIf(canTestSandbox)('a hook that times out beside others is tried again alone', async () => {
  const { hooks, project } = machine();
  const { run } = await hooks(['[ -e tried ] && exit 2; : > tried; sleep 60'], { mode: 'run' });
  expect(await run(0, { timeoutSeconds: 2 })).toEqual({ kind: 'exited', code: 2, stdout: '', stderr: '' });
  expect(fs.existsSync(`${project}/tried`)).toBe(true);
});

test.runIf(canTestSandbox)('both runs of a quiet hook get an input that its launch makes on demand', async () => {
  const command = 'python3 guard.py 2>/dev/null || true';
  const { hooks, setup, project } = machine({
    'home/project/guard.py': 'import json; json.load(open(0))["tool_name"]',
  });
  const { runner } = await hooks([command]);
  const fields = {
    hook: setup().hooks[0],
    argv: ['/bin/sh', '-c', command],
    cwd: project,
    env: {},
    timeoutSeconds: 30,
  };
  const outcome = await runner.run(Object.assign(Object.create({ input: { tool_name: 'Bash' } }), fields));
  expect(outcome).toEqual({ kind: 'exited', code: 0, stdout: '', stderr: '' });
});
