// The user's setup at its own paths, without their account.

import type { HookLaunch } from '../../engine/types.js';
import { containedEnvironment } from '../../hook-runner/sandbox/environment.js';
import { requireSandbox, type World, withSocketsFor } from '../../real-releases/sandbox.js';
import { stageOf } from '../../real-releases/stage.js';
import { hookText } from '../../setup/hook-scripts.js';
import { stateFile } from '../../setup/locations.js';
import { readData } from '../../setup/reading.js';
import { valueAt } from '../../setup/tree.js';
import type { Setup, SetupOptions } from '../../setup/types.js';
import { privateSettings, type Treatment } from './private-settings.js';
import { userView } from './user-view.js';

export interface WorldOptions {
  readonly runHooks: boolean;
  readonly limitMs: number;
}

/** Of the state file, which holds the user's account, only which folders are trusted. */
function trustOf({ options, files }: Setup): Record<string, unknown> {
  const projects = Object.entries(valueAt(readData(stateFile(options), files), 'projects') ?? {});
  const trusted = projects.filter(([, project]) => valueAt(project, 'hasTrustDialogAccepted') === true);
  return { projects: Object.fromEntries(trusted.map(([folder]) => [folder, { hasTrustDialogAccepted: true }])) };
}

function flagsOf({ settings, allowedTools, disallowedTools, addDirs }: SetupOptions, treatment: Treatment): string[] {
  const given = settings ?? (treatment.disableHooks ? '{}' : undefined);
  const repeated = (flag: string, values: readonly string[] = []): string[] =>
    values.map((value) => `${flag}=${value}`);
  return [
    ...(given === undefined ? [] : ['--settings', /^\s*\{/.test(given) ? privateSettings(given, treatment) : given]),
    ...repeated('--allowedTools', allowedTools),
    ...repeated('--disallowedTools', disallowedTools),
    ...repeated('--add-dir', addDirs),
    '--strict-mcp-config',
  ];
}

export async function userWorld(setup: Setup, { runHooks, limitMs }: WorldOptions): Promise<World> {
  const { options } = setup;
  const treatment = { hookText: setup.hooks.map(hookText).join('\n'), disableHooks: !runHooks };
  const { view, files } = userView(setup, treatment);
  // Under CI, a release does not draw its screen.
  const { CI: _, ...env } = containedEnvironment(setup, { env: {} } as HookLaunch).variables;
  return {
    mode: options.mode,
    bubblewrap: withSocketsFor(setup, await requireSandbox(view, options)),
    env,
    stage: {
      ...stageOf(setup),
      files,
      state: { file: stateFile(options), value: trustOf(setup) },
      args: [...flagsOf(options, treatment), ...setup.pluginDirs.map((folder) => `--plugin-dir=${folder}`)],
      env: options.pluginCacheDir ? { CLAUDE_CODE_PLUGIN_CACHE_DIR: options.pluginCacheDir } : {},
      stubMcp: true,
      limitMs,
    },
  };
}
