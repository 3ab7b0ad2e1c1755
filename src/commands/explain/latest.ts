// What to explain when nothing is named: the latest refusals, and the user's calls that have begun to prompt.

import { spellCall } from '../../calls/spelling.js';
import { analyse } from '../../compare/analyse.js';
import type { CheckOptions, Comparison } from '../../compare/comparison.js';
import { evaluationsOf } from '../../compare/findings.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import type { CheckedCall } from '../../compare/shifts.js';
import type { SetupOptions } from '../../setup/types.js';
import { InputError } from '../../support/errors.js';
import { uniqueBy } from '../../support/groups.js';
import { historyOf, type Inquiry } from './questions.js';
import { aroundRefusal, lastUpdate } from './releases.js';

const MAX_SHOWN = 3;

/** To be tried in turn. Refusals by an earlier release come last: the last update is not about them. */
export async function latestInquiries(setup: SetupOptions, options: CheckOptions): Promise<[Inquiry, Inquiry?]> {
  const history = await historyOf(setup, options);
  if (history.files === 0)
    throw new InputError("There is no history to look in. Name a call, such as 'Bash(git push origin main)'.");
  const update: Inquiry = { questions: [], findsPrompts: true, ...(await lastUpdate(setup, options)) };
  const [latest] = history.refusals;
  if (!latest) return [update];

  const refusals = uniqueBy(
    history.refusals.filter(({ version }) => version === latest.version),
    ({ call }) => spellCall(call, setup),
  );
  const refused: Inquiry = {
    questions: refusals.slice(0, MAX_SHOWN).map((refusal) => ({ refusal })),
    findsPrompts: true,
    ...(await aroundRefusal(latest, history, setup, options)),
  };
  const isStale = update.to !== undefined && update.to.release !== latest.version;
  return isStale ? [update, refused] : [refused];
}

/** For each of the causes that stop the most of the user's real calls, the one of them that was made most. */
export async function newlyStopped(comparison: Comparison, options: CheckOptions): Promise<CheckedCall[]> {
  const gathered = { ...(await gatherCalls(comparison, options)), primary: [], elsewhere: [] };
  const { groups } = await analyse(comparison, gathered, { spareHooks: true });
  const stopping = groups
    .filter(({ finding: { kind, counts } }) => counts && (kind === 'newly-prompts' || kind === 'newly-blocked'))
    .sort((a, b) => (b.finding.history?.count ?? 0) - (a.finding.history?.count ?? 0));
  const calls = uniqueBy(stopping, ({ finding }) => finding.cause).flatMap(
    ({ shifts }) => evaluationsOf(shifts)[0]?.call ?? [],
  );
  return [...new Set(calls)].slice(0, MAX_SHOWN);
}
