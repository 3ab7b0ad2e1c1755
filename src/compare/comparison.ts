import { type NamedReleases, nameReleases } from '../calls/history/name-releases.js';
import { hasTranscripts } from '../calls/history/types.js';
import type { HookRunner } from '../hook-runner/types.js';
import type { Call, Mode, Surface } from '../model/call.js';
import type { HookMode } from '../model/hook-mode.js';
import { withHabits } from '../setup/habits.js';
import { defaultOptions } from '../setup/locations.js';
import { readSetup } from '../setup/read-setup.js';
import { startMode } from '../setup/start-mode.js';
import type { Setup, SetupOptions } from '../setup/types.js';
import { InputError } from '../support/errors.js';
import { attempt, diskFiles, type Files, requireFolder } from '../support/files.js';
import path from '../support/paths.js';
import { behaviourOf } from '../versions/behaviour.js';
import { HookCache } from './hook-cache.js';
import { type Range, rangeOf } from './range.js';
import { validOptions } from './valid-options.js';

export interface CheckOptions extends Partial<SetupOptions> {
  /** A number, `stable`, a date, an age or an Agent SDK version. Default: the release in use. */
  readonly from?: string;
  /** Takes the same. Default: the newest known release, or that of the user's update channel. */
  readonly to?: string;
  /** A git ref. The project's pins there and in the working tree give both releases. */
  readonly baseRef?: string;
  readonly surface?: Surface;
  /** Check only these, as calls or as `Tool(argument)`. */
  readonly calls?: readonly (Call | string)[];
  /** Transcripts or logs to replay in place of the project's own; false for none. */
  readonly history?: false | readonly string[];
  readonly since?: Date;
  readonly hooks?: HookMode;
  readonly hookBudgetSeconds?: number;
  /** More folders that contained hooks may read. */
  readonly hookFolders?: readonly string[];
  /** Try every generated spelling, and let each difference count that rests on the setup. */
  readonly strict?: boolean;
  /** Keep unchanged calls in the report. */
  readonly all?: boolean;
  /** Without `all`, the calls that the report lists: by default the changed, or also those that changed back, or none. */
  readonly list?: 'changed' | 'reverted' | 'none';
  /** Also list what would change only in other modes and surfaces, which never counts. Default: `strict`. */
  readonly elsewhere?: boolean;
  /** Managed settings that apply on `to` only. */
  readonly toManagedDir?: string;
  /** A file of accepted findings; false for none. Default: the project's, if it has one. */
  readonly baseline?: string | false;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A setup, and the two releases that it is compared under. */
export interface Comparison {
  readonly setup: Setup;
  /** The setup on `to`, when it has other managed settings. */
  readonly toSetup?: Setup;
  readonly range: Range;
  /** Where the two releases came from. */
  readonly named: NamedReleases;
  readonly surface: Surface;
  readonly hooks: HookCache;
  readonly strict: boolean;
}

/** The mode that a session starts in on `from`. */
export function modeOnFrom({ setup, range, surface }: Comparison): Mode {
  const behaviour = behaviourOf(range.from);
  return startMode(setup, setup.policy(behaviour, surface), surface, behaviour).mode;
}

/** Whether sessions on `to` start in auto mode because a flag or a setting asks for it. */
export function choosesAutoOnTo({ setup, toSetup = setup, range, surface }: Comparison): boolean {
  const behaviour = behaviourOf(range.to);
  const { mode, by } = startMode(toSetup, toSetup.policy(behaviour, surface), surface, behaviour);
  return mode === 'auto' && (by?.value ?? toSetup.options.mode) === 'auto';
}

function readToSetup(setup: Setup, range: Range, folder: string): Setup {
  const managedDir = path.resolve(folder);
  requireFolder(managedDir);
  if (range.downgrade) throw new InputError('Other managed settings can be tried only with an upgrade.');
  return { ...readSetup({ ...setup.options, managedDir, managedSources: [] }), habits: setup.habits };
}

/** The mode that sessions start in can depend on the account and the editor, which only transcripts show. */
async function withPastSessions(setup: Setup, history: CheckOptions['history']): Promise<Setup> {
  const where = { setup: setup.options, paths: history || undefined };
  if (history === false || !hasTranscripts(where)) return setup;
  const { recentSessions } = await import('../calls/history/past-sessions.js');
  return withHabits(setup, attempt(() => recentSessions(where)) ?? []);
}

/** What a comparison needs of the machine. */
export interface Machine {
  readonly files: Files;
  createRunner(mode: HookMode, setup: Setup, folders?: readonly string[]): Promise<HookRunner>;
}

export const THIS_MACHINE: Machine = {
  files: diskFiles,
  createRunner: async (mode, setup, folders) =>
    (await import('../hook-runner/runner.js')).createHookRunner(mode, setup, { folders }),
};

/** Reads the setup and lends the comparison to `use`; no hook outlives it. */
export async function withComparison<T>(
  given: CheckOptions,
  use: (comparison: Comparison) => Promise<T>,
  { files, createRunner }: Machine = THIS_MACHINE,
): Promise<T> {
  const options = validOptions(given);
  const located = defaultOptions(options);
  requireFolder(located.project);
  const setup = await withPastSessions(readSetup(located, files), options.history);
  const named = await nameReleases(setup, options);
  const range = rangeOf(named.from.release, named.to.release);
  const toSetup = options.toManagedDir === undefined ? undefined : readToSetup(setup, range, options.toManagedDir);
  const mode = options.hooks ?? 'contain';
  const folders = options.hookFolders?.map((folder) => path.resolve(folder));
  for (const folder of folders ?? []) requireFolder(folder);
  const hooks = new HookCache({
    mode,
    createRunner: () => createRunner(mode, { ...setup, hooks: [...setup.hooks, ...(toSetup?.hooks ?? [])] }, folders),
    budgetSeconds: options.hookBudgetSeconds,
    onProgress: options.onProgress,
  });
  try {
    return await use({
      setup,
      toSetup,
      range,
      named,
      surface: options.surface ?? 'interactive',
      hooks,
      strict: options.strict ?? false,
    });
  } finally {
    await hooks.close();
  }
}
