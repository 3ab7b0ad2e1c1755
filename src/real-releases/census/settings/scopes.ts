// What the plays on settings share.
import type { SeenStep } from '../../script.js';

export const SETTINGS_SCOPES = ['project', 'local', 'user', 'managed'] as const;
export type SettingsScope = (typeof SETTINGS_SCOPES)[number];

/** The folder that is read after each step. */
export const OUT = '/tmp/out';

export const textIn = (steps: readonly SeenStep[], name: string): string =>
  steps.findLast(({ files }) => `${OUT}/${name}` in files)?.files[`${OUT}/${name}`] ?? '';
