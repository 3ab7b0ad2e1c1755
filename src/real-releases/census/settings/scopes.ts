// What the plays on settings share.
import type { SeenStep } from '../../script.js';
import type { Facts, Play, Staging } from '../play.js';

/** `cli` is `--settings`. */
export const SETTINGS_SCOPES = ['project', 'local', 'user', 'managed', 'cli'] as const;
export type SettingsScope = (typeof SETTINGS_SCOPES)[number];

export interface SettingsPlay extends Play {
  /** The facts that it can give, where it does not give them all of a session that showed nothing. */
  readonly tries?: Facts;
}

/** The folder that is read after each step. */
export const OUT = '/tmp/out';

export const textIn = (steps: readonly SeenStep[], name: string): string =>
  steps.findLast(({ files }) => `${OUT}/${name}` in files)?.files[`${OUT}/${name}`] ?? '';

const FLAG_FILE = '/home/dev/project/given.json';

/** A scenario that has `settings` in one scope, and its debug log among the files that are read. */
export function inScope(scope: SettingsScope, settings: object, scenario: Staging['scenario']): Staging['scenario'] {
  const args = [...(scenario.args ?? []), '--debug-file', `${OUT}/log`];
  const files = { ...scenario.files, [`${OUT}/.keep`]: '' };
  return scope === 'cli'
    ? {
        ...scenario,
        args: [...args, '--settings', FLAG_FILE],
        files: { ...files, [FLAG_FILE]: JSON.stringify(settings) },
      }
    : { ...scenario, args, files, settings: { [scope]: settings } };
}
