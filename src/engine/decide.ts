import type { Call } from '../model/call.js';
import { startMode } from '../setup/start-mode.js';
import type { Setup } from '../setup/types.js';
import type { Behaviour } from '../versions/behaviour.js';
import { inModeOf, removalFromCaller, subagentOf } from './agents.js';
import { findRewrite, rewriteProblem, rewritten } from './hook-protocol/rewrite.js';
import { byHook, type Hooks, runHooks, strictest } from './hook-protocol/run.js';
import { findUndecidableHook } from './hook-protocol/select.js';
import { applyMode, judgeInMode, planRefusesHookAllow } from './modes.js';
import { normalised } from './normalise.js';
import { priorityOf, standsAgainst } from './precedence.js';
import { prompt, removalWithoutPrompts } from './prompt.js';
import { atHookStage, beforeHooks } from './reporting.js';
import { withRulesOf } from './skills.js';
import { refusalBeforeHooks } from './tools/judge.js';
import { endTurn } from './turn-end.js';
import type { Context, Decision, HookResult, HookResults, HookRun, PlacedCall, Ruling, Verdict } from './types.js';

/** How one release ends one call, with the step and the rule, hook or setting that settled it. */
export function decide(setup: Setup, made: PlacedCall, behaviour: Behaviour, results: HookResults): Decision {
  const { surface, cwd = setup.options.project } = made;
  const policy = setup.policy(behaviour, surface);
  const { mode } = startMode(setup, policy, surface, behaviour, made.mode);
  const session: Context = { setup, policy, behaviour, mode, surface, cwd, startCwd: undefined };
  const call = normalised(made, session);
  const context = whileActive(call, session);

  const runs: HookRun[] = [];
  const hooks: Hooks = (event, sent) => {
    if (policy.hooks.length === 0) return runs;
    const answered = runHooks(event, sent, context, results);
    runs.push(...answered);
    return answered;
  };
  const { outcome, step, by, detail, reported = true } = notOnOffer(call, session) ?? settle(call, context, hooks);
  const listable = outcome === 'deny' && surface !== 'interactive';
  return { outcome, reported: listable ? reported : undefined, step, by, detail, mode, hooks: runs };
}

/** The session as a call finds it: in its subagent's mode, or with its skill's rules. */
function whileActive(call: Call, session: Context): Context {
  if (call.active === undefined) return session;
  const subagent = subagentOf(call, session);
  if (subagent) return inModeOf(subagent, session);
  const skill = session.setup.skills.get(call.active);
  return skill ? withRulesOf(skill, session) : session;
}

/** Set when the model cannot make the call at all. */
function notOnOffer(call: Call, session: Context): Ruling | undefined {
  const { refusal } = session.policy;
  if (refusal) return { outcome: 'unavailable', step: 'no-start', by: refusal.entry, detail: refusal.reason };
  if (call.event) return undefined;
  const removal = removalFromCaller(call, session) ?? removalWithoutPrompts(call.tool, session);
  return removal && { outcome: 'unavailable', step: 'tool-removed', ...removal };
}

/** The first step that has an answer settles the call. */
function settle(call: Call, context: Context, hooks: Hooks): Ruling {
  const { behaviour } = context;

  const undecidable = findUndecidableHook(call, context);
  if (undecidable)
    return { outcome: 'unknown', step: 'not-modelled', by: undecidable, detail: 'its matcher takes too long to test' };

  if (call.event) return endTurn(call.event, call, context, hooks);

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
    if (refusedByTool || hookAskStands(verdict, context)) return prompt(byHook('ask', hook), call, context, hooks);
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
  if (priorityOf(verdict) === 'needs-user')
    return hook.updatedInput !== undefined && behaviour.has('hook-answers-questions');
  if (standsAgainst('hook', verdict, context) && behaviour.has('hook-allow-obeys-rules')) return false;
  return !planRefusesHookAllow(verdict, call, context);
}

function hookAskStands(verdict: Verdict, context: Context): boolean {
  const { mode, behaviour } = context;
  if (!standsAgainst('hook', verdict, context)) return true;
  const refusesQuestion = priorityOf(verdict) === 'needs-user' && mode === 'dontAsk';
  return !behaviour.has(refusesQuestion ? 'dont-ask-refuses-hooked-questions' : 'hook-ask-obeys-rules');
}

/** What a hook that has nothing to say ends in. */
export const SILENCE: HookResult = { kind: 'exited', code: 0, stdout: '', stderr: '' };
