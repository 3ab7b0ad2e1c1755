import { patternSeeds } from '../../calls/generate/from-rules.js';
import { type Comparison, modeOnFrom } from '../../compare/comparison.js';
import type { Evaluation } from '../../compare/evaluate.js';
import { endsOf } from '../../compare/moves.js';
import { sourceRef } from '../../compare/sources.js';
import { judgeTool } from '../../engine/tools/judge.js';
import type { Context, Decision, HookRun } from '../../engine/types.js';
import type { BrokenGuard } from '../../model/report.js';
import { canBlock } from '../../setup/hook-scripts.js';
import { isToolHook } from '../../setup/hooks.js';
import type { Rule, Source } from '../../setup/types.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { hasCrashed, outputOf, runProblem, scriptProblem } from './checks/hook-results.js';
import { anyMatcherProblem } from './checks/hook-selection.js';
import { droppedProblem, miswrittenRule, PATH_RULE_TOOLS } from './checks/rules.js';
import { contextOn, type Problem } from './decided-call.js';

const REFUSAL = /\b(blocked|blocking|denied|forbidden|prohibited|refus\w+|rejected|not (allowed|permitted))\b/i;
const OBJECTING_JSON = /decision"\s*:\s*"(deny|block|ask)"/i;
const NOT_A_REFUSAL = /\bwarn|non-blocking|not block|permission denied/i;

/** Whether a hook that decided nothing plainly meant to object. Exit 1 is also the way to show a mere warning. */
function meantToObject(run: HookRun): boolean {
  const output = outputOf(run);
  if (run.answer === 'deny' || run.result.kind !== 'exited') return false;
  if (run.fault !== 'wrong-exit') return OBJECTING_JSON.test(run.result.stdout);
  if (hasCrashed(run) || NOT_A_REFUSAL.test(output)) return false;
  return REFUSAL.test(output) || (!output && !canBlock(run.launch.hook));
}

function problemsOfRuns(decision: Decision): Problem[] {
  return decision.hooks
    .filter(({ launch }) => isToolHook(launch.hook))
    .flatMap((run) => (run.fault && meantToObject(run) && runProblem(run)) || []);
}

/** A path rule on a tool that takes none, where no other rule guards the same file. */
function inertRule(rule: Rule, context: Context): Problem | undefined {
  const tool = PATH_RULE_TOOLS.get(rule.tool);
  if (!tool || !rule.content) return undefined;
  const call = patternSeeds({ tool, content: rule.content }, rule.root, context.setup).witnesses?.at(-1);
  if (!call) return undefined;
  const { step } = judgeTool(call, context);
  return step === 'deny-rule' || step === `${rule.list}-rule` ? undefined : miswrittenRule(rule, call, context);
}

function problemsAsWritten(context: Context): Problem[] {
  const { policy, setup } = context;
  const holdsGuards = (lost: readonly Source[]): boolean =>
    lost.some((entry) => (entry.kind === 'rule' ? entry.list !== 'allow' : entry.kind === 'hook' && isToolHook(entry)));
  return [
    ...policy.dropped.filter(({ extent, lost }) => extent === 'file' && holdsGuards(lost)).map(droppedProblem),
    ...policy.hooks.filter(isToolHook).map((hook) => anyMatcherProblem(hook, context) ?? scriptProblem(hook, setup)),
    ...[...policy.rules.deny, ...policy.rules.ask].map((rule) => inertRule(rule, context)),
  ].filter((problem) => problem !== undefined);
}

/** The guards that work on neither release. It runs no hook: `evaluations` hold the results of those that ran. */
export function brokenGuards(comparison: Comparison, evaluations: readonly Evaluation[]): BrokenGuard[] {
  const { setup, range, surface } = comparison;
  const keyOf = ({ id, source }: Problem): string => JSON.stringify([id, source?.origin]);
  const problems = new Map<string, Problem>();
  const addShared = (before: readonly Problem[], after: readonly Problem[]): void => {
    const keys = new Set(before.map(keyOf));
    for (const problem of after)
      if (keys.has(keyOf(problem))) problems.set(keyOf(problem), problems.get(keyOf(problem)) ?? problem);
  };
  const written = (release: string): Problem[] =>
    problemsAsWritten(contextOn(release, setup, { surface }, modeOnFrom(comparison)));
  addShared(written(range.from), written(range.to));
  for (const { courses } of setup.hooks.length > 0 ? evaluations : []) {
    const [older, newer] = endsOf(courses[0].timeline);
    const before = problemsOfRuns(older);
    if (before.length > 0) addShared(before, problemsOfRuns(newer));
  }
  return [...problems.values()].flatMap(({ source, cause, fix }) =>
    source ? { source: sourceRef(source, setup.options), problem: maskSecrets(cause), remedy: maskSecrets(fix) } : [],
  );
}
