import { type Folders, spellCall } from '../calls/spelling.js';
import type { Decision } from '../engine/types.js';
import type { Call } from '../model/call.js';
import type { Kind, ReportedCall, ReportedStep } from '../model/report.js';
import { maskSecrets, publicInput, publicText } from '../support/secrets/mask.js';
import { NEWEST, releaseAt } from '../versions/releases.js';
import { NEWER_THAN_DATA, OTHER_MANAGED_SETTINGS } from './causes.js';
import type { Comparison } from './comparison.js';
import { type Course, type Evaluation, labelOf } from './evaluate.js';
import { NOT_NEEDED } from './hook-cache.js';
import { kindOf } from './kinds.js';
import { sidesOf } from './moves.js';
import type { CheckedCall } from './shifts.js';
import { locationOf, sourceRef } from './sources.js';
import { stepAt } from './timeline.js';

type Unplaced = Omit<ReportedStep, 'since'>;

function certainStep({ outcome, reported, step, by, detail }: Decision, call: Call, folders: Folders): Unplaced {
  return {
    outcome,
    reported,
    decidedAt: step,
    by: by && sourceRef(by, folders),
    reason: detail && publicText(detail, call),
  };
}

/** What all the courses say together: unknown wherever they disagree. */
function stepOfAll({ call, unknownHooks }: Evaluation, decisions: readonly Decision[], folders: Folders): Unplaced {
  const first = decisions[0] as Decision;
  if (decisions.every((decision) => labelOf(decision) === labelOf(first))) return certainStep(first, call, folders);
  const possible = [...new Set(decisions.map(({ outcome }) => outcome))];
  if (possible.length === 1) return { ...certainStep(first, call, folders), reported: undefined };
  const reasons = [...unknownHooks].map(([hook, why]) => `the hook at ${locationOf(sourceRef(hook, folders))}: ${why}`);
  return { outcome: 'unknown', possible, reason: maskSecrets(`It depends on ${reasons.join('; ')}`) };
}

const differ = (a: Unplaced | undefined, b: Unplaced | undefined): boolean =>
  a?.outcome !== b?.outcome || a?.reported !== b?.reported;

const broughtBy = (causes: readonly string[]): string[] =>
  causes.length > 0 ? [...new Set(causes)] : [OTHER_MANAGED_SETTINGS];

/** A hook that did run settles the call on this machine, even when its answer is in doubt. */
const openCourses = ({ courses }: Evaluation): Course[] => courses.filter(({ assuming }) => !assuming?.wasRun);

function timelineOfAll(evaluation: Evaluation, folders: Folders): ReportedStep[] {
  const timelines = openCourses(evaluation).map(({ timeline }) => timeline);
  const positions = new Set<number>();
  for (const timeline of timelines) for (const { position } of timeline) positions.add(position);
  const steps: ReportedStep[] = [];
  for (const position of [...positions].sort((a, b) => a - b)) {
    const here = timelines.map((timeline) => stepAt(timeline, position));
    const step = stepOfAll(
      evaluation,
      here.map(({ value }) => value),
      folders,
    );
    const current = steps.at(-1);
    const since = releaseAt(position);
    if (!current) steps.push({ since, ...step });
    else if (differ(current, step))
      steps.push({
        since,
        ...step,
        causes: broughtBy(here.flatMap((at) => (at.position === position ? at.causes : []))),
      });
    else if (current.possible && step.possible)
      steps[steps.length - 1] = { ...current, possible: [...new Set([...current.possible, ...step.possible])] };
  }
  return steps;
}

/** Whether the outcome is known to differ, or could, between the two releases within the data. */
export function hasChanged(evaluation: Evaluation): boolean {
  const courses = openCourses(evaluation).filter(({ assuming }) => assuming?.reason !== NOT_NEEDED);
  return courses.some(({ timeline }) => labelOf(timeline[0].value) !== labelOf((timeline.at(-1) ?? timeline[0]).value));
}

function kindOfCall({ range }: Comparison, evaluation: Evaluation): Kind | undefined {
  const { timeline } = evaluation.courses[0];
  const [before, after] = sidesOf(timeline, range);
  const moved = labelOf(before) !== labelOf(after);
  if (!moved && hasChanged(evaluation)) return 'unknown';
  const step = moved ? timeline.at(-1) : timeline[1];
  return step && kindOf(evaluation.call.tool, before, moved ? after : step.value, step.causes[0]);
}

export function reportedCall(comparison: Comparison, evaluation: Evaluation<CheckedCall>): ReportedCall {
  const { call } = evaluation;
  const { setup, range, surface } = comparison;
  const timeline = timelineOfAll(evaluation, setup.options);
  // With one release and two sets of managed settings, both steps share a position.
  const [only] = evaluation.courses;
  if (range.low === range.high && hasChanged(evaluation) && evaluation.courses.length === 1) {
    const first = { since: range.from, ...certainStep(only.timeline[0].value, call, setup.options) };
    timeline.splice(0, 1, first, { ...(timeline[0] as ReportedStep), causes: [OTHER_MANAGED_SETTINGS] });
  }
  if (range.beyondData) {
    const reason = `The data ends at ${NEWEST}.`;
    timeline.push({ since: range.beyondData, outcome: 'unknown', causes: [NEWER_THAN_DATA], reason });
  }
  const input = publicInput(call);
  return {
    tool: call.tool,
    input,
    event: call.event,
    text: spellCall({ tool: call.tool, input }, setup.options),
    mode: call.mode,
    surface: call.surface === surface ? undefined : call.surface,
    cwd: call.cwd === setup.options.project ? undefined : call.cwd,
    during: call.during,
    origin: call.origin,
    ...(call.origin === 'history' && { count: call.count, lastSeen: call.lastSeen }),
    changed: differ(timeline[0], timeline.at(-1)),
    kind: kindOfCall(comparison, evaluation),
    cameAndWent: only.timeline.length > 1 && !hasChanged(evaluation) ? true : undefined,
    timeline,
  };
}
