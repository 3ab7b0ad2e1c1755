// What the tracks of a hook's input and answer have in common.
import { type Aspects, type Fact, factOn, movesOfFact, occasionsOf } from '../../engine/hook-protocol/census.js';
import { SEEN } from '../../engine/hook-protocol/census-data.js';
import { matchedFieldOf, STATUS_LINE, TOOL_EVENTS } from '../../engine/hook-protocol/events.js';
import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import { toolRemoval } from '../../engine/tools/availability.js';
import { canonicalTool } from '../../engine/tools/names.js';
import type { Context } from '../../engine/types.js';
import type { HookOutcome } from '../../hook-runner/types.js';
import { scriptsOf } from '../../setup/hook-scripts.js';
import { parseRule } from '../../setup/rule-syntax.js';
import type { Hook, Setup, Source } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { type Behaviour, behaviourOf } from '../../versions/behaviour.js';
import type { Assumption } from '../assumptions.js';
import type { Comparison } from '../comparison.js';
import { isSameHook } from '../evaluate.js';
import type { Track } from './track.js';

/** A hook, or the status line in the shape of one. */
export interface Program {
  readonly hook: Hook;
  readonly source: Source;
  /** Such as `this Stop hook`. */
  readonly name: string;
  readonly setup: Setup;
}

export const contextOf = ({ surface }: Comparison, setup: Setup, behaviour: Behaviour): Context => ({
  setup,
  policy: setup.policy(behaviour, surface),
  behaviour,
  surface,
  mode: 'default',
  cwd: setup.options.project,
});

export const contextOnFrom = memoized(
  (comparison: Comparison): Context => contextOf(comparison, comparison.setup, behaviourOf(comparison.range.from)),
);

export function statusLineOf({ setup, policy, surface }: Context): Program[] {
  const source = policy.setting(`${STATUS_LINE}.command`);
  if (surface !== 'interactive' || typeof source?.value !== 'string') return [];
  const { options, files } = setup;
  const command = source.value;
  const scripts = scriptsOf({ command }, options, files);
  const hook: Hook = {
    kind: 'hook',
    event: STATUS_LINE,
    type: 'command',
    command,
    root: options.project,
    scripts,
    origin: source.origin,
  };
  return [{ hook, source, name: 'the status line', setup }];
}

/** Those that both releases load. Whether one does is a track of its own. */
export function programsOf(comparison: Comparison): Program[] {
  const { setup, toSetup = setup, range, surface } = comparison;
  const context = contextOnFrom(comparison);
  const later = toSetup.policy(behaviourOf(range.to), surface).hooks;
  const hooks = context.policy.hooks.filter((hook) => later.some((other) => isSameHook(hook, other)));
  return [
    ...hooks.map((hook) => ({ hook, source: hook, name: `this ${hook.event} hook`, setup })),
    ...statusLineOf(context),
  ];
}

/** The positions in the range at which any of the facts moves. */
export const movesIn = ({ range }: Comparison, facts: readonly (Fact | undefined)[]): number[] => [
  ...new Set(facts.flatMap(movesOfFact).filter((position) => position > range.low && position <= range.high)),
];

/** Whether a hook is started on an occasion of the census. Of an `if`, only the tool counts: the call is a sample. */
export function waitsFor(hook: Hook, occasion: Aspects<Fact>, context: Context): boolean {
  const { behaviour } = context;
  const name = factOn(occasion[`input.${matchedFieldOf(hook.event)}`], behaviour);
  if (!factOn(occasion[SEEN], behaviour)) return false;
  if (typeof name !== 'string') return true;
  if (!TOOL_EVENTS.includes(hook.event)) return testMatcher(hook.matcher, name, behaviour) !== false;
  const only = hook.if && parseRule(hook.if)?.tool;
  const isMeant = name.startsWith('mcp__') && !!hook.matcher?.includes('mcp__');
  return (
    (isMeant || testMatcher(hook.matcher, name, behaviour) !== false) &&
    (!only || canonicalTool(only) === name) &&
    !toolRemoval(name, context)
  );
}

/** The occasions on which `from` starts a hook. */
export const occasionsFor = (comparison: Comparison, hook: Hook): Aspects<Fact>[] =>
  occasionsOf(hook.event, comparison.surface).filter((occasion) => waitsFor(hook, occasion, contextOnFrom(comparison)));

/** Why a run says nothing of what the hook does on its owner's machine, if it does not. */
export const whyUnanswered = (outcome: HookOutcome): string | undefined =>
  outcome.kind === 'unknown' ? outcome.reason : outcome.noAnswer;

/** That a hook relies on something, or why that is not known. False when it does not; `slightly` when that is only worth knowing. */
export type Reliance = boolean | 'slightly' | { readonly unknown: string };

/** A move that is a track if the hook relies on what moves. */
export interface PossibleLoss {
  /** Undefined while the hook has yet to run. */
  reliance(): Reliance | undefined;
  track(reliance: Reliance): Track;
}

export const assumptionOf = (hook: Hook, reliance: Reliance): Assumption | undefined =>
  typeof reliance === 'object' ? { hook, answer: 'reliance', reason: reliance.unknown } : undefined;
