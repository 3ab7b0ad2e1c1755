import type { Call } from '../calls/call.js';
import { startMode } from '../setup/start-mode.js';
import type { Setup } from '../setup/types.js';
import type { Behaviour } from '../versions/behaviour.js';
import { findRewrite, rewriteProblem, rewritten } from './hooks/rewrite.js';
import { byHook, type Hooks, runHooks, strictest } from './hooks/run.js';
import { findUndecidableHook } from './hooks/select.js';
import { applyMode, judgeInMode, planRefusesHookAllow } from './modes.js';
import { normalised } from './normalise.js';
import { objects } from './objections.js';
import { prompt, removalWithoutPrompts } from './prompt.js';
import { atHookStage, beforeHooks } from './reporting.js';
import { toolRemoval } from './tools/availability.js';
import { refusalBeforeHooks } from './tools/judge.js';
import { endTurn } from './turn-end.js';
import type { Context, Decision, HookResults, HookRun, PlacedCall, Ruling, Verdict } from './types.js';

/** How one release ends one call, with the step and the rule, hook or setting that settled it. */
export function decide(setup: Setup, call: PlacedCall, behaviour: Behaviour, results: HookResults): Decision {
  const { surface, cwd = setup.options.project } = call;
  const policy = setup.policy(behaviour, surface);
  const { mode } = startMode(setup, policy, surface, behaviour, call.mode);
  const context: Context = { setup, policy, behaviour, mode, surface, cwd, startCwd: undefined };

  const runs: HookRun[] = [];
  const hooks: Hooks = (event, sent) => {
    if (policy.hooks.length === 0) return runs;
    const answered = runHooks(event, sent, context, results);
    runs.push(...answered);
    return answered;
  };
  const { outcome, step, by, detail, reported = true } = settle(normalised(call, context), context, hooks);
  const listable = outcome === 'deny' && surface !== 'interactive';
  return { outcome, reported: listable ? reported : undefined, step, by, detail, mode, hooks: runs };
}

/** The first step that has an answer settles the call. */
function settle(call: Call, context: Context, hooks: Hooks): Ruling {
  const { policy, behaviour } = context;

  if (policy.refusal)
    return { outcome: 'unavailable', step: 'no-start', by: policy.refusal.entry, detail: policy.refusal.reason };

  const undecidable = findUndecidableHook(call, context);
  if (undecidable)
    return { outcome: 'unknown', step: 'not-modelled', by: undecidable, detail: 'its matcher takes too long to test' };

  if (call.event) return endTurn(call.event, call, context, hooks);

  const removal = toolRemoval(call.tool, context) ?? removalWithoutPrompts(call.tool, context);
  if (removal) return { outcome: 'unavailable', step: 'tool-removed', ...removal };

  if (call.during && call.tool !== 'Read' && !behaviour.has('compaction-offers-every-tool'))
    return { outcome: 'unavailable', step: 'background-task', detail: `only Read is offered during ${call.during}` };

  const refusal = refusalBeforeHooks(call, context);
  if (refusal) return beforeHooks(refusal, context);

  const runs = hooks('PreToolUse', call);
  const hook = strictest(runs, context);
  if (hook?.answer === 'deny') return atHookStage(byHook('deny', hook), call, context);
  if (hook?.answer === 'defer') return byHook('defer', hook);

  if (call.during && (hook?.answer !== 'allow' || behaviour.has('background-tasks-ignore-hook-allow')))
    return { outcome: 'deny', step: 'background-task', detail: `tools cannot be used during ${call.during}` };

  const rewrite = findRewrite(runs, context);
  const problem = rewriteProblem(call, rewrite);
  if (problem && behaviour.has('hook-rewrite-is-validated'))
    return { outcome: 'deny', step: 'invalid-input', by: rewrite?.launch.hook, detail: problem };

  const final = rewritten(call, rewrite);
  const verdict: Verdict = problem
    ? { outcome: 'ask', step: 'invalid-input', detail: problem }
    : judgeInMode(final, context);
  return authorise(final, verdict, hook, context, hooks);
}

/** Weighs the PreToolUse hooks' allow or ask against the rules, then the mode, then whoever answers a prompt. */
function authorise(call: Call, verdict: Verdict, hook: HookRun | undefined, context: Context, hooks: Hooks): Ruling {
  const { behaviour, surface } = context;
  const refusedByTool = verdict.reported === false;

  if (hook?.answer === 'allow') {
    if (refusedByTool) return verdict;
    if (hookAllowStands(hook, call, verdict, context)) return byHook('allow', hook);
    if (verdict.outcome === 'deny') return atHookStage(verdict, call, context);
  }

  const asker = hook?.answer === 'ask' && (surface === 'interactive' || behaviour.has('headless-hook-ask-prompts'));
  if (asker) {
    if (refusedByTool || !objects(verdict, context) || !behaviour.has('hook-ask-obeys-rules'))
      return prompt(byHook('ask', hook), call, context, hooks);
    if (verdict.outcome === 'deny') return atHookStage(verdict, call, context);
  }

  if (verdict.outcome === 'allow' || verdict.outcome === 'deny') return verdict;

  const ruling = applyMode(verdict, call, context);
  if (asker && ruling.outcome === 'classifier' && behaviour.has('auto-keeps-hook-ask'))
    return prompt(byHook('ask', hook), call, context, hooks);
  return ruling.outcome === 'ask' ? prompt(ruling, call, context, hooks) : ruling;
}

function hookAllowStands(hook: HookRun, call: Call, verdict: Verdict, context: Context): boolean {
  const { behaviour } = context;
  if (verdict.step === 'needs-user') return hook.updatedInput !== undefined && behaviour.has('hook-answers-questions');
  if (objects(verdict, context) && behaviour.has('hook-allow-obeys-rules')) return false;
  return !planRefusesHookAllow(verdict, call, context);
}
