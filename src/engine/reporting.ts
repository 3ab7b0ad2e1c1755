// `permission_denials` has always listed what the ordinary permission check refuses, but not what is refused earlier.
import type { Call } from '../model/call.js';
import { subagentOf } from './agents.js';
import type { Context, Ruling } from './types.js';

const withReported = ({ outcome, step, by, detail }: Ruling, reported: boolean): Ruling => ({
  outcome,
  step,
  by,
  detail,
  reported,
});

/** A refusal made while a file tool's input is validated. */
export const beforeHooks = (ruling: Ruling, { surface, behaviour }: Context): Ruling =>
  withReported(ruling, ruling.reported ?? (surface !== 'interactive' && behaviour.has('path-denials-reported')));

/** A refusal by a PreToolUse hook, or by a rule that overrules one. */
export function atHookStage(ruling: Ruling, call: Call, context: Context): Ruling {
  const change = subagentOf(call, context) ? 'subagent-hook-denials-reported' : 'hook-denials-reported';
  return withReported(ruling, context.surface !== 'interactive' && context.behaviour.has(change));
}
