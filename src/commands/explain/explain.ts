import type { Refusal } from '../../calls/history/index.js';
import { shortPath } from '../../calls/spelling.js';
import { type CheckOptions, withComparison } from '../../compare/comparison.js';
import { evaluateCalls } from '../../compare/evaluate.js';
import { givenCall } from '../../compare/gather-calls.js';
import type { CheckedCall } from '../../compare/shifts.js';
import type { Diagnosis, ExplainedCall, Explanation } from '../../model/explanation.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { explainCall, UNSEEN_SOURCES } from './explain-call.js';
import { latestRefusals } from './refusals.js';

export type ExplainOptions = Omit<CheckOptions, 'all' | 'baseline'>;

const NOT_REPRODUCED: Diagnosis = {
  id: 'not-reproduced',
  cause: 'The settings and hooks as they are now do not refuse this call.',
  fix: 'If they have not changed since, look at the sources that cannot be seen from here.',
};

function withRefusal(call: ExplainedCall, { at, version, text }: Refusal): ExplainedCall {
  const refused = { at, release: version, message: maskSecrets(text) };
  const isUnexplained = version === call.after.release && ['allow', 'ask'].includes(call.after.outcome);
  if (!isUnexplained) return { ...call, refused };
  return { ...call, refused, diagnoses: [NOT_REPRODUCED], unseen: UNSEEN_SOURCES };
}

/** Why each of `calls` ends as it does on both releases. With none, the latest refusals in history. */
export async function explain(options: ExplainOptions = {}): Promise<Explanation> {
  const latest = options.calls?.length ? undefined : await latestRefusals(options);
  const { from = options.from, to = options.to, refusals = [], warnings = [] } = latest ?? {};
  return withComparison({ ...options, from, to }, async (comparison) => {
    const { setup, range, hooks } = comparison;
    const calls: CheckedCall[] = [
      ...(options.calls ?? []).map((call) => givenCall(comparison, call)),
      ...refusals.map(
        ({ call, at }): CheckedCall => ({ ...givenCall(comparison, call), origin: 'history', count: 1, lastSeen: at }),
      ),
    ];
    const explained = (await evaluateCalls(comparison, calls)).map((evaluation) => explainCall(comparison, evaluation));
    return {
      schemaVersion: 1,
      from: range.from,
      to: range.to,
      project: setup.options.project,
      files: setup.documents.map(({ file }) => shortPath(file, setup.options)),
      calls: explained.map((call, i) => (refusals[i] ? withRefusal(call, refusals[i]) : call)),
      warnings: [...warnings, hooks.treatment.fallback ?? []].flat(),
    };
  });
}
