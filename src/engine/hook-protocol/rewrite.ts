import type { Call } from '../../model/call.js';
import { findProblem, type Schema } from '../../setup/schema.js';
import type { Context, HookRun } from '../types.js';

const TOOL_INPUTS = new Map<string, Schema>([
  ['Bash', { 'command!': 'string', description: 'string', timeout: 'number', run_in_background: 'boolean' }],
  ['Read', { 'file_path!': 'string', offset: 'number', limit: 'number' }],
  ['Write', { 'file_path!': 'string', 'content!': 'string' }],
  ['Edit', { 'file_path!': 'string', 'old_string!': 'string', 'new_string!': 'string' }],
  ['WebFetch', { 'url!': 'string', 'prompt!': 'string' }],
  ['WebSearch', { 'query!': 'string' }],
  ['Agent', { 'description!': 'string', 'prompt!': 'string' }],
  ['Skill', { 'skill!': 'string' }],
]);

/** The run whose `updatedInput` applies. Hooks are taken to finish in the order in which they are written. */
export function findRewrite(runs: readonly HookRun[], { behaviour }: Context): HookRun | undefined {
  const rewrite = runs.findLast((run) => run.updatedInput);
  if (!rewrite || rewrite.answer === 'none') return rewrite;
  const last = runs.findLast(({ answer }) => answer === 'allow' || answer === 'ask');
  return last === rewrite || behaviour.has('hook-rewrite-survives-later-answer') ? rewrite : undefined;
}

/** A call after a hook's `updatedInput`, which replaces the whole input. */
export const rewritten = (call: Call, run: HookRun | undefined): Call =>
  run?.updatedInput ? { ...call, input: run.updatedInput } : call;

/** Why the tool cannot take a hook's `updatedInput`, if it cannot. */
export const rewriteProblem = ({ tool }: Call, run: HookRun | undefined): string | undefined =>
  run && findProblem(run.updatedInput, TOOL_INPUTS.get(tool) ?? {}, 'updatedInput');
