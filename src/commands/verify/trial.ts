// One call, as the engine predicted it and as two real releases ended it.
import type { Comparison } from '../../compare/comparison.js';
import { type Evaluation, labelOf } from '../../compare/evaluate.js';
import { OVER_BUDGET } from '../../compare/hook-cache.js';
import { sidesOf } from '../../compare/moves.js';
import type { Range } from '../../compare/range.js';
import { hasChanged } from '../../compare/reported-call.js';
import type { CheckedCall } from '../../compare/shifts.js';
import { isMcpTool } from '../../engine/tools/mcp.js';
import type { Decision } from '../../engine/types.js';
import type { Observed } from '../../model/report.js';
import type { Step } from '../../real-releases/bisect.js';
import type { Observation } from '../../real-releases/types.js';
import { publicText } from '../../support/secrets/mask.js';

export interface Side {
  readonly release: string;
  readonly predicted: Decision;
  readonly observed: Observation;
  /** Absent when the engine or the release left the outcome open. */
  readonly agrees?: boolean;
}

export interface Trial {
  readonly evaluation: Evaluation<CheckedCall>;
  readonly from: Side;
  readonly to: Side;
}

/** `permission_denials` counts only when both sides know of it. */
const isSame = (a: Observation, b: Observation): boolean =>
  a.outcome === b.outcome && (a.reported === undefined || b.reported === undefined || a.reported === b.reported);

function sideOf(evaluation: Evaluation, range: Range, side: 'from' | 'to', seen: Observation): Side {
  const decisions = evaluation.courses.map(({ timeline }) => sidesOf(timeline, range)[side === 'from' ? 0 : 1]);
  const predicted = decisions[0] as Decision;
  const isOpen = decisions.some((decision) => labelOf(decision) !== labelOf(predicted));
  // A hook that needs the network or a model fails in the sandbox, and the release then lets the call through.
  const hookReason = isOpen && [...evaluation.unknownHooks.values()].find((reason) => reason !== OVER_BUDGET);
  // A stub has neither the command, the URL nor the source for which a setting keeps the real server off.
  const isStubbed =
    isMcpTool(evaluation.call.tool) && predicted.step === 'tool-removed' && predicted.by?.kind === 'setting';
  const detail = hookReason
    ? `it depends on a hook: ${hookReason}`
    : isStubbed && 'a stub stands in for its MCP server';
  const observed: Observation = detail ? { outcome: 'unknown', detail } : seen;
  const isKnown = !isOpen && predicted.outcome !== 'unknown' && observed.outcome !== 'unknown';
  return { release: range[side], predicted, observed, agrees: isKnown ? isSame(predicted, observed) : undefined };
}

export const trialOf = (
  { range }: Comparison,
  evaluation: Evaluation<CheckedCall>,
  from: Observation,
  to: Observation,
): Trial => ({
  evaluation,
  from: sideOf(evaluation, range, 'from', from),
  to: sideOf(evaluation, range, 'to', to),
});

export const isObserved = ({ from, to }: Trial): boolean =>
  from.observed.outcome !== 'unknown' && to.observed.outcome !== 'unknown';

export const hasMoved = (trial: Trial): boolean => isObserved(trial) && !isSame(trial.from.observed, trial.to.observed);

export const isContradicted = ({ from, to }: Trial): boolean => from.agrees === false || to.agrees === false;

/** Whether the releases' word replaces the engine's: it was wrong, or had none. */
export const isOverruled = (trial: Trial): boolean => isObserved(trial) && !(trial.from.agrees && trial.to.agrees);

export const isOfNote = (trial: Trial): boolean =>
  trial.evaluation.call.origin === 'given' ||
  hasChanged(trial.evaluation) ||
  !isObserved(trial) ||
  hasMoved(trial) ||
  isContradicted(trial);

export function observedOf(trial: Trial, steps?: readonly Step[]): Observed {
  const [from, to] = [trial.from.observed, trial.to.observed];
  const said = ({ detail }: Observation): string | undefined => detail && publicText(detail, trial.evaluation.call);
  const pair = <T>(a: T | undefined, b: T | undefined): { from?: T; to?: T } | undefined =>
    a === undefined && b === undefined ? undefined : { from: a, to: b };
  return {
    from: from.outcome,
    to: to.outcome,
    reported: pair(from.reported, to.reported),
    reason: pair(said(from), said(to)),
    changed: hasMoved(trial),
    agrees: isContradicted(trial) ? false : trial.from.agrees && trial.to.agrees,
    steps: steps?.map(({ release, before, outcome }) => ({ since: release, after: before, outcome })),
  };
}
