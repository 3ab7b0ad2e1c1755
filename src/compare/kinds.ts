import type { Decision } from '../engine/types.js';
import type { Outcome, Step } from '../model/decision.js';
import type { Kind } from '../model/report.js';
import type { ChangeId } from '../versions/behaviour.js';
import { CHANGES } from '../versions/data.generated.js';

const STRICTNESS: Readonly<Record<Outcome, number>> = {
  allow: 0,
  stop: 0,
  classifier: 1,
  ask: 2,
  defer: 2.5,
  deny: 3,
  unavailable: 3,
  continue: 3,
  unknown: Number.NaN,
};

/** Positive when `after` is the stricter; NaN when either is unknown. */
export const tightening = (before: Decision, after: Decision): number =>
  STRICTNESS[after.outcome] - STRICTNESS[before.outcome];

const BUILT_IN_GUARDS: readonly Step[] = ['protected-path', 'critical-removal'];

/** Whether something meant to stop the call did, as against no rule having allowed it. */
function isGuard({ step, by }: Decision): boolean {
  if (by?.kind === 'hook') return true;
  return by?.kind === 'rule' ? by.list !== 'allow' : BUILT_IN_GUARDS.includes(step);
}

/** A guard written for a tool stops guarding when the tool goes: the model does the same work with another. */
function wentSilent(tool: string, before: Decision, after: Decision): boolean {
  if (after.outcome !== 'unavailable' || after.by || STRICTNESS[before.outcome] < STRICTNESS.ask) return false;
  const { by } = before;
  return by?.kind === 'hook' ? (by.matcher?.includes(tool) ?? false) : by?.kind === 'rule' && by.tool === tool;
}

export function kindOf(tool: string, before: Decision, after: Decision, cause?: ChangeId): Kind {
  const change = tightening(before, after);
  if (Number.isNaN(change)) return 'unknown';
  if (wentSilent(tool, before, after)) return 'guard-lost';
  if (change === 0) return 'reporting-only';
  if (change > 0) return STRICTNESS[after.outcome] === STRICTNESS.deny ? 'newly-blocked' : 'newly-prompts';
  return isGuard(before) && !(cause && CHANGES[cause].endsOverreach) ? 'guard-lost' : 'newly-allowed';
}
