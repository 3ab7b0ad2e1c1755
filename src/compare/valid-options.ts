// The library takes what the CLI takes, and refuses the rest: a misspelt option must not become an all-clear.
import { checkedCall } from '../calls/spelling.js';
import { type Call, MODES, type Mode, SURFACES } from '../model/call.js';
import { HOOK_MODES } from '../model/hook-mode.js';
import { InputError } from '../support/errors.js';
import type { CheckOptions } from './comparison.js';

export function requireOneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  const chosen = choices.find((choice) => choice === value);
  if (chosen) return chosen;
  throw new InputError(`${name}: ${JSON.stringify(value)} is not one of ${choices.join(', ')}.`);
}

/** Newer releases call the default mode `manual`. */
export const modeNamed = (name: string): Mode => requireOneOf('mode', name === 'manual' ? 'default' : name, MODES);

function validCall(call: Call | string, index: number): Call | string {
  if (typeof call === 'string') return call;
  const name = `calls[${index}]`;
  if (typeof call?.tool !== 'string' || typeof call.input !== 'object' || call.input === null)
    throw new InputError(`${name}: a call is a text such as 'Bash(git push)', or has a "tool" and an "input".`);
  if (call.surface !== undefined) requireOneOf(`${name}.surface`, call.surface, SURFACES);
  return checkedCall({ ...call, mode: call.mode && modeNamed(call.mode) });
}

const TEXTS = ['from', 'to', 'baseRef', 'project', 'home', 'managedDir', 'toManagedDir', 'settings'] as const;
const LISTS = ['calls', 'allowedTools', 'disallowedTools', 'addDirs', 'pluginDirs', 'hookFolders'] as const;

export function validOptions<Options extends CheckOptions>(options: Options): Options {
  const { mode, surface, hooks, calls, history, since, hookBudgetSeconds } = options;
  if (surface !== undefined) requireOneOf('surface', surface, SURFACES);
  if (hooks !== undefined) requireOneOf('hooks', hooks, HOOK_MODES);
  for (const name of TEXTS)
    if (options[name] !== undefined && typeof options[name] !== 'string') throw new InputError(`${name}: give a text.`);
  for (const name of LISTS)
    if (options[name] !== undefined && !Array.isArray(options[name])) throw new InputError(`${name}: give a list.`);
  if (calls?.length === 0) throw new InputError('calls: the list is empty. Leave it out to check the whole setup.');
  if (history !== undefined && history !== false && !(Array.isArray(history) && history.length > 0))
    throw new InputError('history: give a list of paths, or false for none.');
  if (since !== undefined && !(since instanceof Date && since.getTime() > 0))
    throw new InputError('since: give a valid Date.');
  if (hookBudgetSeconds !== undefined && !(hookBudgetSeconds > 0))
    throw new InputError('hookBudgetSeconds: give a number of seconds above 0.');
  return { ...options, mode: mode === undefined ? mode : modeNamed(mode), calls: calls?.map(validCall) };
}
