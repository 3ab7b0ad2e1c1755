import type { Step } from '../../model/decision.js';
import type { ChangeId } from '../../versions/behaviour.js';
import type { Context, Verdict } from '../types.js';

export const safetyPrompt = (detail: string): Verdict => ({ outcome: 'ask', step: 'safety-check', detail });

/** Among verdicts with one outcome, the earlier step is the one that later stages and the reader need to know. */
const STEPS: readonly Step[] = [
  'deny-rule',
  'ask-rule',
  'critical-removal',
  'protected-path',
  'link-leads-outside',
  'outside-directories',
  'safety-check',
  'no-rule',
  'allow-rule',
  'mode',
];
const OUTCOMES: readonly Verdict['outcome'][] = ['deny', 'unknown', 'ask', 'allow'];

function rank({ outcome, step }: Verdict): number {
  const position = STEPS.indexOf(step);
  return OUTCOMES.indexOf(outcome) * 100 + (position < 0 ? STEPS.length : position);
}

/** The verdict that speaks for several. */
export function strictest(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  let chosen: Verdict | undefined;
  for (const verdict of verdicts) if (verdict && (!chosen || rank(verdict) < rank(chosen))) chosen = verdict;
  return chosen;
}

export const ifDenied = (verdict: Verdict | undefined): Verdict | undefined =>
  verdict?.outcome === 'deny' ? verdict : undefined;

/** A verdict that counts only while a change holds. */
export const when = (verdict: Verdict | undefined, change: ChangeId, { behaviour }: Context): Verdict | undefined =>
  verdict && behaviour.has(change) ? verdict : undefined;
