import type { HookResult } from '../engine/types.js';
import type { Surface } from '../model/call.js';
import type { AssumedAnswer } from '../model/decision.js';
import { guardsBranchPlainly } from '../setup/hook-scripts.js';
import type { Hook } from '../setup/types.js';

export interface Assumption {
  readonly hook: Hook;
  readonly answer: AssumedAnswer;
  /** Why its own answer does not settle the call. */
  readonly reason: string;
  /** Set when the hook did run, so that the first course is what happens on this machine. */
  readonly wasRun?: boolean;
}

export const exited = (code: number, output?: object): HookResult => ({
  kind: 'exited',
  code,
  stdout: output ? JSON.stringify(output) : '',
  stderr: '',
});

const specific = (hookEventName: string, fields: object): HookResult =>
  exited(0, { hookSpecificOutput: { hookEventName, ...fields } });

type Answers = readonly (readonly [AssumedAnswer, HookResult])[];

const TOOL_ANSWERS: Readonly<Record<string, Answers>> = {
  PreToolUse: (['allow', 'ask', 'deny', 'defer'] as const).map((permissionDecision) => [
    permissionDecision,
    specific('PreToolUse', { permissionDecision }),
  ]),
  PermissionRequest: (['allow', 'deny'] as const).map((behavior) => [
    behavior,
    specific('PermissionRequest', { decision: { behavior } }),
  ]),
};
const TURN_END_ANSWERS: Answers = [['deny', exited(0, { decision: 'block' })]];
const FAILURE: Answers = [['failure', exited(1)]];

/**
 * Every answer a hook could give that can end a call in a way of its own. Exit 2 is a deny; a failure is silence,
 * except under `onFailure`; and so is a defer in a terminal.
 */
export const possibleAnswers = (hook: Hook, surface: Surface): Answers => [
  ...(TOOL_ANSWERS[hook.event] ?? TURN_END_ANSWERS).filter(
    ([answer]) =>
      (answer !== 'defer' || surface !== 'interactive') && (answer === 'deny' || !guardsBranchPlainly(hook)),
  ),
  ...(hook.onFailure ? FAILURE : []),
];
