import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runProcess } from '../../hook-runner/process.js';
import { findProgram, foldersOf } from '../../hook-runner/programs.js';
import type { HookRunner } from '../../hook-runner/types.js';
import { scenarioTexts } from './files.js';
import { SCENARIO_HOME, SCENARIO_PROJECT, type Scenario } from './scenario.js';

/**
 * Runs a scenario's hooks, uncontained, from a copy of its files: only for scenarios that this project wrote.
 * Their input keeps the recorded paths.
 */
export function scenarioHookRunner(scenario: Scenario): HookRunner {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-'));
  const moved = (text: string): string => text.replaceAll(SCENARIO_HOME, root + SCENARIO_HOME);
  fs.mkdirSync(moved(SCENARIO_PROJECT), { recursive: true });
  for (const [file, text] of scenarioTexts(scenario)) {
    fs.mkdirSync(path.dirname(root + file), { recursive: true });
    fs.writeFileSync(root + file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  let previous: Promise<unknown> = Promise.resolve();
  return {
    mode: 'run',
    run({ hook, argv: given = [], cwd, env, input, timeoutSeconds }) {
      // A scenario with a PowerShell hook brings a stand-in for it, on its own PATH.
      const powershell = hook.shell === 'powershell' && findProgram('pwsh', foldersOf(moved(scenario.env?.PATH ?? '')));
      const argv = powershell ? [powershell, '-c', ...given.slice(2)] : given;
      const variables = Object.entries({ HOME: SCENARIO_HOME, ...env }).map(([name, value]) => [name, moved(value)]);
      const result = previous.then(() =>
        runProcess({
          // A shell command finds its script through the environment, and may hold a path to compare with its input.
          argv: argv[1] === '-c' && !argv[2]?.startsWith(SCENARIO_HOME) ? argv : argv.map(moved),
          cwd: moved(cwd),
          env: { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`, ...Object.fromEntries(variables) },
          stdin: JSON.stringify(input),
          timeoutSeconds,
        }),
      );
      previous = result;
      return result;
    },
    close: async () => fs.rmSync(root, { recursive: true, force: true }),
  };
}
