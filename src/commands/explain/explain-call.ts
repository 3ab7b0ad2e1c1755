import { mainField, shortPath, spellCall } from '../../calls/spelling.js';
import type { Comparison } from '../../compare/comparison.js';
import { type Evaluation, labelOf } from '../../compare/evaluate.js';
import { kindOf } from '../../compare/kinds.js';
import { sidesOf } from '../../compare/moves.js';
import { reportedCall } from '../../compare/reported-call.js';
import { blame, type CheckedCall } from '../../compare/shifts.js';
import { sourceRef } from '../../compare/sources.js';
import type { Decision } from '../../engine/types.js';
import type { ExplainedCall, ExplainedChange, ExplainedDecision, Possibility } from '../../model/explanation.js';
import { publicInput, publicText } from '../../support/secrets/mask.js';
import { isNewerThanData, NEWEST } from '../../versions/releases.js';
import { changesAlong } from './changes.js';
import { contextOn, type DecidedCall, decidedCall, diagnosisOf, rulesInPlay, sharedProblems } from './decided-call.js';
import { diagnose } from './diagnose.js';
import { seenOn } from './seen.js';

export const UNSEEN_SOURCES = [
  "Server-managed settings, from your organisation's admin console",
  'MDM policy: macOS managed preferences, the Windows registry',
  'Launch flags that are not repeated here: --settings, --allowedTools, --disallowedTools, --permission-mode',
  'Approvals given in a running session, and the callbacks and hooks of an SDK host',
];

function explainDecision(
  release: string,
  decided: DecidedCall,
  isOpen: boolean,
  { unknownHooks }: Evaluation,
): ExplainedDecision {
  if (isNewerThanData(release))
    return { release, outcome: 'unknown', hooks: [], rules: [], reason: `The data ends at ${NEWEST}.` };
  const { call, decision } = decided;
  const { options } = decided.context.setup;
  const masked = (text: string | undefined): string | undefined => text && publicText(text, call);
  const hooks = decision.hooks.map(({ launch: { hook }, answer, reason, updatedInput: input }) => ({
    hook: sourceRef(hook, options),
    answer: unknownHooks.has(hook) ? ('unknown' as const) : answer,
    reason: masked(unknownHooks.get(hook) ?? reason),
    rewritesTo: input && spellCall({ ...call, input: publicInput({ ...call, input }) }, options),
  }));
  const matched = {
    release,
    mode: decision.mode,
    hooks,
    rules: rulesInPlay(decided).map((rule) => sourceRef(rule, options)),
  };
  if (isOpen) return { ...matched, outcome: 'unknown', reason: "It depends on a hook's answer." };
  const isArgument = decision.detail === call.input[mainField(call.tool) ?? ''];
  const seen = seenOn(release, call, decision);
  return {
    ...matched,
    outcome: decision.outcome,
    decidedAt: decision.step,
    by: decision.by && sourceRef(decision.by, options),
    reason: isArgument ? undefined : masked(decision.detail && shortPath(decision.detail, options)),
    seen: { ...seen, model: masked(seen.model) },
  };
}

function changesOf({ call, courses }: Evaluation<CheckedCall>, comparison: Comparison): ExplainedChange[] {
  const timelines = courses.map(({ timeline }) => timeline);
  return changesAlong<Decision>(comparison, timelines, {
    label: labelOf,
    weigh: (before, after, move) => ({
      kind: kindOf(call.tool, before, after, move.causes[0]),
      source: blame(comparison, call, move).source,
      call,
    }),
  });
}

function possibilitiesOf({ courses, unknownHooks }: Evaluation, comparison: Comparison): Possibility[] {
  const [silent] = unknownHooks.keys();
  return courses.flatMap((course) => {
    const { hook = silent, answer = 'nothing' } = course.assuming ?? {};
    const [before, after] = sidesOf(course.timeline, comparison.range).map(labelOf) as [string, string];
    return hook ? { hook: sourceRef(hook, comparison.setup.options), answer, before, after } : [];
  });
}

function verdictOf(sides: readonly [Decision, Decision][], { range }: Comparison): ExplainedCall['verdict'] {
  const differences = new Set(sides.map(([was, is]) => labelOf(was) !== labelOf(is)));
  if (range.beyondData || differences.size > 1 || sides[0]?.some(({ outcome }) => outcome === 'unknown'))
    return 'unknown';
  return differences.has(true) ? 'changed' : 'same';
}

/** One call's story: its timeline, the decision on both releases, and what else accounts for it. */
export function explainCall(comparison: Comparison, evaluation: Evaluation<CheckedCall>): ExplainedCall {
  const { setup, toSetup = setup, range } = comparison;
  const { call, courses, unknownHooks } = evaluation;
  const sides = courses.map(({ timeline }) => sidesOf(timeline, range));
  const [was, is] = sidesOf(courses[0].timeline, range);
  const older = decidedCall(call, contextOn(range.from, setup, call, was.mode), was, unknownHooks);
  const newer = decidedCall(call, contextOn(range.to, toSetup, call, is.mode), is, unknownHooks);
  const isOpen = (side: 0 | 1): boolean => new Set(sides.map((pair) => pair[side].outcome)).size > 1;

  const mayChange = sides.some(([a, b]) => labelOf(a) !== labelOf(b));

  // The plain reason for an outcome is no diagnosis where the upgrade, or a hook's unknown answer, accounts for it.
  const isAccountedFor = mayChange || isOpen(0) || isOpen(1);
  const diagnoses = (mayChange ? sharedProblems(diagnose(older), diagnose(newer)) : diagnose(newer))
    .filter(({ id }) => id !== is.step || !isAccountedFor)
    .map((problem) => diagnosisOf(problem, setup.options, call));
  const before = explainDecision(range.from, older, isOpen(0), evaluation);
  const after = explainDecision(range.to, newer, isOpen(1), evaluation);
  const isMatched =
    courses[0].timeline.some(({ value }) => value.by) ||
    [before, after].some(({ rules, hooks }) => rules.length > 0 || hooks.some(({ answer }) => answer !== 'none'));
  return {
    ...reportedCall(comparison, evaluation),
    surface: call.surface,
    verdict: verdictOf(sides, comparison),
    changes: changesOf(evaluation, comparison),
    before,
    after,
    possibilities: possibilitiesOf(evaluation, comparison),
    diagnoses,
    unseen: isMatched || diagnoses.some(({ source }) => source) ? [] : UNSEEN_SOURCES,
  };
}
