// From what a witness was sent to what a user's hook would be.
import { filedAs } from '../../setup/locations.js';
import type { Hook, SetupOptions } from '../../setup/types.js';
import type { Context, HookLaunch } from '../types.js';
import type { Aspects } from './census.js';
import type { FactValue } from './census-data.js';
import { hookEnv } from './input.js';
import { argvOf, timeoutOf } from './launch.js';

/** The folders in which the census is taken. */
const PLACES = /\/home\/dev\/project|\/home\/dev|-home-dev-project/g;
const EMPTY = /^(?:null|\[\]|\{\})$/;
const INDEX = /^\d+$/;

function fieldOf(value: FactValue, { project, home }: SetupOptions): unknown {
  if (typeof value !== 'string') return value;
  if (EMPTY.test(value)) return JSON.parse(value);
  return value.replace(PLACES, (place) => {
    if (place.startsWith('-')) return filedAs(project);
    return place.endsWith('project') ? project : home;
  });
}

/** Puts the leaves such as `input.tool_input.command` together again. */
export function inputOf(sent: Aspects, options: SetupOptions): HookLaunch['input'] {
  const root: Record<string, unknown> = {};
  for (const [aspect, value] of Object.entries(sent)) {
    const keys = aspect.split('.');
    let holder = root;
    for (const [i, key] of keys.entries()) {
      const next = keys[i + 1];
      if (next === undefined) holder[key] ??= fieldOf(value, options);
      else if (!holder[key] || typeof holder[key] !== 'object') holder[key] = INDEX.test(next) ? [] : {};
      holder = holder[key] as typeof root;
    }
  }
  return (root.input ?? {}) as HookLaunch['input'];
}

export const sampleLaunch = (hook: Hook, sent: Aspects, context: Context): HookLaunch => ({
  hook,
  argv: argvOf(hook, context),
  cwd: context.cwd,
  env: hookEnv(hook, context),
  input: inputOf(sent, context.setup.options),
  timeoutSeconds: timeoutOf(hook),
});
