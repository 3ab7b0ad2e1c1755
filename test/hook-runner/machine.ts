import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createHookRunner } from '../../src/hook-runner/runner.js';
import type { HookMode } from '../../src/model/hook-mode.js';
import { readSetup } from '../../src/setup/read-setup.js';

/** A temporary folder with a home folder, and a project inside it. */
export function machine(files: Record<string, string> = {}, projectName = 'home/project') {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hooks-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (file: string) => path.join(root, file);
  const [home, project] = [at('home'), at(projectName)];
  function write(file: string, text: string) {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const folder of [home, project]) fs.mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) write(file, text);
  const setup = () => readSetup({ project, home, managedDir: at('managed'), platform: process.platform });

  /** Writes the commands down as hooks, and gives a way to run each. */
  async function hooks(commands: string[], { mode = 'contain' as HookMode, scope = projectName, folders = [] } = {}) {
    const handlers = commands.map((command) => ({ type: 'command', command }));
    write(`${scope}/.claude/settings.json`, JSON.stringify({ hooks: { PreToolUse: [{ hooks: handlers }] } }));
    const read = setup();
    const runner = await createHookRunner(mode, read, { folders });
    onTestFinished(() => runner.close());
    const run = (index = 0, { env = {}, ...rest } = {}) =>
      runner.run({
        hook: read.hooks.find((hook) => hook.command === commands[index]),
        argv: ['/bin/sh', '-c', commands[index]],
        cwd: project,
        env: { CLAUDE_PROJECT_DIR: project, ...env },
        input: { tool_name: 'Bash', tool_input: { command: 'ls' } },
        timeoutSeconds: 30,
        ...rest,
      });
    return { runner, run };
  }
  const once = async (command: string, options = {}, launch = {}) => (await hooks([command], options)).run(0, launch);

  /** Starts a hook from a process of its own, which then runs `rest`. */
  function runInChild(mode: HookMode, command: string, rest = '') {
    const hook = { command, scripts: [] };
    const launch = { hook, argv: ['/bin/sh', '-c', command], cwd: project, env: {}, input: {}, timeoutSeconds: 60 };
    const script = `const { createHookRunner } = await import('./src/hook-runner/runner.ts');
      const runner = await createHookRunner('${mode}', ${JSON.stringify(setup())});
      runner.run(${JSON.stringify(launch)}); ${rest}`;
    const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }
  return { runInChild, root, home, project, at, write, setup, hooks, once };
}

/** A `sleep` command that no other process has, and whether one runs. */
export function sleeper() {
  const seconds = `300.${process.pid}${Math.floor(Math.random() * 1e6)}`;
  const commandOf = (pid: string) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return {
    command: `sleep ${seconds}`,
    isRunning: () => fs.readdirSync('/proc').some((pid) => commandOf(pid) === `sleep\0${seconds}\0`),
  };
}
