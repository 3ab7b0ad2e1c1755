// Why an answer is incomplete: each unknown that could hide a break, and no other.

import type { Finding, SourceRef } from '../model/report.js';
import { guardsBranchPlainly } from '../setup/hook-scripts.js';
import type { Hook } from '../setup/types.js';
import { groupBy } from '../support/groups.js';
import { memoized } from '../support/memo.js';
import { maskSecrets } from '../support/secrets/mask.js';
import type { ChangeId } from '../versions/behaviour.js';
import { NEWEST } from '../versions/releases.js';
import type { Analysis } from './analyse.js';
import { describeCause } from './causes.js';
import type { Comparison } from './comparison.js';
import { whyUnjudged } from './coverage.js';
import { NOT_NEEDED } from './hook-cache.js';
import { firstReadOtherwise, losesInput, namesRewrite } from './hook-differences.js';
import { changesIn } from './range.js';
import { locationOf, sourceRef } from './sources.js';

const MAX_REASONS_NAMED = 3;

interface OpenHook {
  readonly hook: SourceRef;
  readonly reason: string;
  /** Why its answer matters. */
  readonly stake: string;
}

/** What could differ for any call that a hook answers. */
function stakeOf(hook: Hook, { range }: Comparison): string | undefined {
  const step = firstReadOtherwise(hook, range);
  if (step) {
    const { release, title } = describeCause(step.causes[0], step.position, false);
    return `${release} reads some answers differently (${title})`;
  }
  return namesRewrite(hook) && changesIn(range).length > 0 ? 'it can rewrite calls' : undefined;
}

function openHooks({ comparison, evaluations, refusingHooks }: Analysis, findings: readonly Finding[]): OpenHook[] {
  const open = new Map<SourceRef, OpenHook>();
  for (const { standing, conditions = [], release } of findings)
    for (const { hook, reason } of standing === 'conditional' ? conditions : [])
      if (!open.has(hook)) open.set(hook, { hook, reason, stake: `a break in ${release} hangs on its answer` });
  const stakeFor = memoized((hook: Hook) => stakeOf(hook, comparison));
  const add = (source: Hook, reason: string, stake: string | undefined): void => {
    const hook = sourceRef(source, comparison.setup.options);
    if (stake && !open.has(hook)) open.set(hook, { hook, reason: maskSecrets(reason), stake });
  };
  for (const [hook, said] of refusingHooks) if (!guardsBranchPlainly(hook)) add(hook, said, stakeFor(hook));
  for (const { unknownHooks, sentDifferently = [] } of evaluations)
    for (const [hook, reason] of unknownHooks) {
      if (reason === NOT_NEEDED) continue;
      const isSentLess = sentDifferently.some(
        (other) => other.hook === hook && losesInput(other.sent, comparison.range),
      );
      add(hook, reason, isSentLess ? 'the two releases give it different input' : stakeFor(hook));
    }
  return [...open.values()];
}

/** Hooks that lack one thing share a line. */
function hookGaps(open: readonly OpenHook[]): string[] {
  const groups = [...groupBy(open, ({ reason }) => reason).values()];
  const named = groups.slice(0, groups.length > MAX_REASONS_NAMED ? MAX_REASONS_NAMED - 1 : undefined);
  const lines = named.map(([{ hook, reason, stake }, ...alike]) => {
    const others = alike.length > 0 ? ` The same holds for ${alike.length} more.` : '';
    return `No answer from the hook at ${locationOf(hook)} (${reason}), and ${stake}.${others}`;
  });
  const rest = open.length - named.flat().length;
  return rest > 0 ? [...lines, `${rest} more hooks gave no answer that may matter.`] : lines;
}

/** The changes that hang on what a skill's file says. */
const READ_FROM_SKILL: readonly ChangeId[] = [
  'own-skills-hide-bundled',
  'plain-skills-prompt',
  'skill-deny-covers-display-name',
  'skill-parameter-covers-display-name',
  'skills-can-withhold-tools',
];

/** Of a skill whose file is not here, such as a built-in one, nothing else is unknown. */
const couldMove = (tool: string, { range }: Comparison): boolean =>
  tool !== 'Skill' || changesIn(range).some((change) => READ_FROM_SKILL.includes(change));

/** One line for each tool. */
function unjudgedCalls({ comparison, evaluations }: Analysis): string[] {
  if (comparison.range.from === comparison.range.to && !comparison.toSetup) return [];
  const byTool = new Map<string, { readonly reason: string; readonly calls: number }>();
  for (const evaluation of evaluations) {
    const { call } = evaluation;
    const reason = call.origin !== 'generated' && whyUnjudged(evaluation);
    if (!reason) continue;
    const known = byTool.get(call.tool) ?? { reason, calls: 0 };
    byTool.set(call.tool, { ...known, calls: known.calls + (call.origin === 'history' ? call.count : 1) });
  }
  return [...byTool]
    .filter(([tool]) => couldMove(tool, comparison))
    .map(([tool, { reason, calls }]) => `${calls} of your ${tool} calls could not be judged: ${maskSecrets(reason)}.`);
}

export function gapsOf(analysis: Analysis, findings: readonly Finding[]): string[] {
  const { beyondData } = analysis.comparison.range;
  const unjudged = unjudgedCalls(analysis);
  const isUnworkable = findings.some(({ standing, conditions }) => standing === 'conditional' && !conditions);
  return [
    beyondData &&
      `${beyondData} is newer than the data, which ends at ${NEWEST}. \`cc-upgrade-check verify\` asks the real release.`,
    ...hookGaps(openHooks(analysis, findings)),
    ...unjudged,
    isUnworkable && unjudged.length === 0 && 'Some calls cannot be worked out on one of the two releases.',
  ].filter((gap) => typeof gap === 'string');
}
