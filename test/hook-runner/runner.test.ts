import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { MAX_TEXT_LENGTH } from '../../src/hook-runner/runner.js';
import { canTestSandbox } from '../support/sandbox.js';
import { machine, sleeper } from './machine.js';

vi.setConfig({ testTimeout: 60_000 });
const eventually = (check: () => boolean) => expect.poll(check, { timeout: 30_000 });

describe.runIf(canTestSandbox).each(['run', 'contain'] as const)('%s', (mode) => {
  test('passes input, arguments, variables and the folder, and returns both streams and the status', async () => {
    const { project, hooks } = machine();
    const { run, runner } = await hooks(['cat; printf "%s" "$PWD $A" >&2; exit 3'], { mode });
    const input = { text: `it's $(x) \\ \`y\` é ā ₈ 🙂\n${'long'.repeat(100_000)}` };
    expect(runner.mode).toBe(mode);
    expect(await run(0, { input, env: { A: "a'\n$b" }, cwd: `${project}/gone` })).toEqual({
      kind: 'exited',
      code: 3,
      stdout: `${JSON.stringify(input)}\n`,
      stderr: `${project} a'\n$b`,
    });
  });

  test('keeps apart the answers of many runs', async () => {
    const { run } = await machine().hooks(['cat'], { mode });
    const inputs = Array.from({ length: 30 }, (_, n) => ({ n }));
    const outcomes = await Promise.all(inputs.map((input) => run(0, { input })));
    expect(outcomes.map(({ stdout }) => JSON.parse(stdout))).toEqual(inputs);
  });

  test('as under Claude Code on Linux, the input cannot be opened by name, while a pipe of the hook can', async () => {
    const outcome = await machine().once('echo own | cat /dev/stdin; cat /dev/stdin', { mode });
    expect(outcome).toMatchObject({ code: 1, stdout: 'own\n' });
  });

  test('a hook that keeps timing out is given up', async () => {
    const { run } = await machine().hooks(['sleep 30'], { mode });
    const outcomes = await Promise.all(
      Array.from({ length: 40 }, (_, n) => run(0, { input: { n }, timeoutSeconds: 0.2 })),
    );
    expect(outcomes[0].kind).toBe('timed-out');
    expect(outcomes.at(-1)).toEqual({ kind: 'unknown', reason: 'it timed out 3 times in a row' });
  });

  test('a hook may ignore a large input', async () => {
    const outcome = await machine().once('echo done', { mode }, { input: { text: 'x'.repeat(1 << 20) } });
    expect(outcome).toMatchObject({ code: 0, stdout: 'done\n' });
  });

  test('a hook that hangs times out with its children, and the next runs', async () => {
    const { command, isRunning } = sleeper();
    const { run } = await machine().hooks([`${command} & ${command}`, 'echo next'], { mode });
    expect(await run(0, { timeoutSeconds: 0.3 })).toEqual({ kind: 'timed-out', noAnswer: 'it timed out after 0.3 s' });
    await eventually(isRunning).toBe(false);
    expect(await run(1)).toMatchObject({ stdout: 'next\n' });
  });

  test('a child left behind is ended, after its prompt output', async () => {
    const { command, isRunning } = sleeper();
    const outcome = await machine().once(`(echo late; ${command}) & exit 0`, { mode });
    expect(outcome).toMatchObject({ code: 0, stdout: 'late\n', leftOpen: true });
    await eventually(isRunning).toBe(false);
  });

  test('a child that writes elsewhere does not keep the output open', async () => {
    const outcome = await machine().once(`${sleeper().command} >/dev/null 2>&1 & exit 0`, { mode });
    expect(outcome).toEqual({ kind: 'exited', code: 0, stdout: '', stderr: '' });
  });

  test('the wait for a child does not turn a refusal into a time-out', async () => {
    const { run } = await machine().hooks([`${sleeper().command} & exit 2`], { mode });
    await run();
    expect(await run(0, { timeoutSeconds: 0.45 })).toMatchObject({ code: 2, stderr: '', leftOpen: true });
  });

  test('a shell prefix gets the command as its last argument', async () => {
    const { once, project } = machine({ 'home/project/my tools/wrap': '#!/bin/sh\nprintf "[%s]" "$@"' });
    const env = { CLAUDE_CODE_SHELL_PREFIX: `${project}/my tools/wrap -a b` };
    expect(await once(`echo '$A'`, { mode }, { env })).toMatchObject({ stdout: `[-a][b][echo '$A']` });
  });

  test('a flood is cut, and the status still counts', async () => {
    const { stdout, code } = await machine().once('yes | head -c 20000000; exit 2', { mode });
    expect([stdout.length, code]).toEqual([MAX_TEXT_LENGTH, 2]);
  });

  test('a missing script fails, and a missing program does not start', async () => {
    const { run } = await machine().hooks(['./missing.sh', '~/.claude/hooks/missing.sh'], { mode });
    expect(await run(0)).toMatchObject({ kind: 'exited', code: 127 });
    expect(await run(1)).toMatchObject({ kind: 'exited', code: 127 });
    expect(await run(0, { argv: ['no-such-program'] })).toMatchObject({ kind: 'not-started' });
    expect(await run(0, { argv: undefined })).toMatchObject({ kind: 'unknown' });
  });

  test('an answer past the limit, or a failure for want of the transcript, is unknown', async () => {
    const { hooks, at } = machine();
    const { run } = await hooks(['echo {; yes | head -c 5000000', 'cat "$(jq -r .transcript_path)"'], { mode });
    expect(await run(0)).toMatchObject({ kind: 'unknown', reason: expect.stringContaining('4 MiB') });
    const outcome = await run(1, { input: { transcript_path: at('none.jsonl') } });
    expect(outcome).toMatchObject({ kind: 'unknown', reason: expect.stringContaining('transcript') });
  });

  test('closing ends what runs and what waits', async () => {
    const { command, isRunning } = sleeper();
    const { run, runner } = await machine().hooks([command], { mode });
    const pending = Array.from({ length: 40 }, () => run());
    await eventually(isRunning).toBe(true);
    await runner.close();
    expect(new Set((await Promise.all([...pending, run()])).map(({ kind }) => kind))).toEqual(new Set(['unknown']));
    await eventually(isRunning).toBe(false);
  });

  test('Ctrl-C leaves no process', async () => {
    const { command, isRunning } = sleeper();
    const child = machine().runInChild(mode, `${command} & wait`);
    await eventually(isRunning).toBe(true);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    await eventually(isRunning).toBe(false);
  });
});

test('assume runs nothing', async () => {
  const { once, project, setup } = machine();
  expect(await once('touch ran', { mode: 'assume' })).toMatchObject({ kind: 'unknown' });
  expect(setup().files.kind(`${project}/ran`)).toBeUndefined();
});
