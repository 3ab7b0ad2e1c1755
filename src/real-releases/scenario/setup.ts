import type { PlacedCall } from '../../engine/types.js';
import type { Mode } from '../../model/call.js';
import { readSetup } from '../../setup/read-setup.js';
import type { Setup } from '../../setup/types.js';
import { scenarioFiles } from './files.js';
import { SCENARIO_HOME, SCENARIO_MANAGED_DIR, SCENARIO_PROJECT, type Scenario } from './scenario.js';

/** The values that follow each use of a flag. */
function valuesOf(args: readonly string[], flag: string): string[] {
  let current = '';
  return args.filter((arg) => {
    if (arg.startsWith('--')) current = arg;
    return current === flag && arg !== flag;
  });
}

/** A scenario's setup, read without touching a disk. */
export function scenarioSetup(scenario: Scenario): Setup {
  const { args = [] } = scenario;
  const mode = args.includes('--dangerously-skip-permissions')
    ? 'bypassPermissions'
    : (scenario.mode ?? (valuesOf(args, '--permission-mode')[0] as Mode | undefined));
  return readSetup(
    {
      project: scenario.cwd ?? SCENARIO_PROJECT,
      home: SCENARIO_HOME,
      managedDir: SCENARIO_MANAGED_DIR,
      platform: 'linux',
      settings: valuesOf(args, '--settings')[0],
      allowedTools: valuesOf(args, '--allowedTools'),
      disallowedTools: valuesOf(args, '--disallowedTools'),
      addDirs: valuesOf(args, '--add-dir'),
      pluginDirs: valuesOf(args, '--plugin-dir'),
      mode,
    },
    scenarioFiles(scenario),
  );
}

export const scenarioCalls = ({ calls, surface, during }: Scenario): PlacedCall[] =>
  calls.map((call) => ({ surface, during, input: {}, ...call, tool: 'event' in call ? call.event : call.tool }));
