import type { Call } from '../../model/call.js';
import type { HookAnswer, Outcome } from '../../model/decision.js';
import type { Hook } from '../../setup/types.js';
import type { Context, HookResult, HookResults, HookRun, Ruling } from '../types.js';
import { readAnswer } from './answer.js';
import { Launch } from './launch.js';
import { putsOptionInShell } from './plugin-options.js';
import { selectHooks } from './select.js';

/** Starts an event's hooks for a call, and keeps their runs for the decision. */
export type Hooks = (event: string, call: Call) => readonly HookRun[];

const OPTION_IN_SHELL: HookResult = { kind: 'not-started', reason: 'its shell command holds a user_config value' };

/** A hook in the background is left out: nothing waits for its answer. */
function start(hooks: readonly Hook[], call: Call, context: Context, results: HookResults): HookRun[] {
  return hooks
    .filter((hook) => !hook.async)
    .map((hook) => {
      const launch = new Launch(hook, call, context);
      const result = putsOptionInShell(hook, context) ? OPTION_IN_SHELL : results(launch);
      const { answer, reason, fault, updatedInput, halts } = readAnswer(launch, result, context.behaviour);
      return { launch, result, answer, reason, fault, updatedInput, halts };
    });
}

/** The runs of an event's hooks for a call. */
export function runHooks(event: string, call: Call, context: Context, results: HookResults): HookRun[] {
  const own = selectHooks(event, call, context);
  const runs = start(own, call, context, results);
  if (event !== 'PreToolUse' || call.tool !== 'Monitor' || !('command' in call.input)) return runs;

  // Hooks whose matcher or `if` names Bash can stop a Monitor command, but not approve it.
  const asBash = { ...call, tool: 'Bash' };
  const borrowed = selectHooks(event, asBash, context).filter((hook) => !own.includes(hook));
  const byCondition = selectHooks(event, call, context, asBash).filter(
    (hook) => !own.includes(hook) && !borrowed.includes(hook),
  );
  if (borrowed.length + byCondition.length === 0 || !context.behaviour.has('bash-hooks-see-monitor')) return runs;
  const restricted = (run: HookRun): HookRun => ({
    ...run,
    answer: run.answer === 'allow' ? 'none' : run.answer,
    updatedInput: undefined,
  });
  const guests = [...start(borrowed, asBash, context, results), ...start(byCondition, call, context, results)];
  return [...runs, ...guests.map(restricted)];
}

const STRICTNESS: Readonly<Record<HookAnswer, number>> = { none: 0, failed: 0, allow: 1, ask: 2, defer: 3, deny: 4 };

/**
 * A terminal cannot park a call: there a defer only hides the allow or ask of hooks that finish after it.
 * Hooks are taken to finish in the order in which they are written.
 */
function heard(runs: readonly HookRun[], { surface, behaviour }: Context): readonly HookRun[] {
  const defer = surface === 'interactive' ? runs.findIndex((run) => run.answer === 'defer') : -1;
  if (defer < 0) return runs;
  return runs.filter(
    ({ answer }, i) =>
      i < defer || answer === 'deny' || (answer === 'ask' && behaviour.has('hook-ask-survives-unusable-defer')),
  );
}

/** The run whose answer stands for all. */
export function strictest(runs: readonly HookRun[], context: Context): HookRun | undefined {
  let chosen: HookRun | undefined;
  for (const run of heard(runs, context))
    if (STRICTNESS[run.answer] > STRICTNESS[chosen?.answer ?? 'none']) chosen = run;
  return chosen;
}

export const byHook = (outcome: Outcome, { launch: { hook }, reason }: HookRun): Ruling => ({
  outcome,
  step: hook.event === 'PermissionRequest' ? 'permission-hook' : 'hook',
  by: hook,
  detail: reason,
});
