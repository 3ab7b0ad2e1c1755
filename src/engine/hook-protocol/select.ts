import type { Call } from '../../model/call.js';
import { isToolHook } from '../../setup/hooks.js';
import { parseRule } from '../../setup/rule-syntax.js';
import type { Hook } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { mainAgent, subagentOf } from '../agents.js';
import { matchesCondition } from '../tools/judge.js';
import type { Context } from '../types.js';
import { agentOf } from './input.js';
import { testMatcher } from './matcher.js';

/** What a matcher is held against: the tool, or the agent that stops. `Stop` ignores matchers. */
function matcherSelects(hook: Hook, call: Call, { behaviour }: Context): boolean | undefined {
  if (call.event === 'Stop') return true;
  return testMatcher(hook.matcher, call.event ? agentOf(call) : call.tool, behaviour);
}

function conditionHolds(hook: Hook, call: Call, context: Context): boolean {
  if (!hook.if) return true;
  const pattern = call.event ? undefined : parseRule(hook.if);
  return (pattern && matchesCondition(pattern, hook.root, call, context)) || !context.behaviour.has('hook-if-filters');
}

function isActive({ owner }: Hook, call: Call, context: Context): boolean {
  if (owner === undefined || owner === call.active) return true;
  const isMain = call.event !== 'SubagentStop' && !subagentOf(call, context) && owner === mainAgent(context)?.name;
  return isMain && context.behaviour.has('main-agent-hooks-run');
}

/** An agent's `Stop` hook is read as one on SubagentStop, but stays what it is when that agent is the main one. */
const asWritten = memoized((hooks: readonly Hook[]): readonly Hook[] =>
  hooks.map((hook) =>
    hook.origin.scope === 'agent' && hook.origin.path[1] === 'Stop' ? { ...hook, event: 'Stop' } : hook,
  ),
);

const identity = memoized((hook: Hook): string =>
  JSON.stringify([hook.type, hook.command, hook.args, hook.if, hook.env]),
);

/** The same handler in several settings files runs once, as the highest scope writes it. */
function withoutDuplicates(hooks: readonly Hook[]): readonly Hook[] {
  if (hooks.length < 2) return hooks;
  const seen = new Set<string>();
  return hooks.filter((hook) => !seen.has(identity(hook)) && seen.add(identity(hook)));
}

/** The hooks that a release starts on an event. An `if` is held against `tested`. */
export function selectHooks(event: string, call: Call, context: Context, tested: Call = call): readonly Hook[] {
  return withoutDuplicates(
    (event === 'Stop' ? asWritten(context.policy.hooks) : context.policy.hooks).filter(
      (hook) =>
        hook.event === event &&
        isActive(hook, call, context) &&
        matcherSelects(hook, call, context) &&
        conditionHolds(hook, tested, context),
    ),
  );
}

/** A hook of which it cannot be known whether it is started. */
export const findUndecidableHook = (call: Call, context: Context): Hook | undefined =>
  context.policy.hooks.find(
    (hook) =>
      (call.event ? hook.event === call.event : isToolHook(hook)) && matcherSelects(hook, call, context) === undefined,
  );
