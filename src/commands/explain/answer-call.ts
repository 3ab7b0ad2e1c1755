// Explains a call in the light of where it came from: the user, the transcripts, or a refusal there.
import type { Refusal } from '../../calls/history/index.js';
import { type Comparison, modeOnFrom } from '../../compare/comparison.js';
import { evaluateCalls } from '../../compare/evaluate.js';
import { givenCall } from '../../compare/gather-calls.js';
import type { CheckedCall } from '../../compare/shifts.js';
import type { Outcome } from '../../model/decision.js';
import type { Diagnosis, ExplainedCall } from '../../model/explanation.js';
import { publicText } from '../../support/secrets/mask.js';
import { compareReleases } from '../../versions/releases.js';
import { explainCall, UNSEEN_SOURCES } from './explain-call.js';
import type { CallQuestion } from './questions.js';

const NOT_REPRODUCED: Diagnosis = {
  id: 'not-reproduced',
  cause: 'The settings and hooks as they are now do not refuse this call.',
  fix: 'If they have not changed since, look at the sources that cannot be seen from here.',
};

async function explained(comparison: Comparison, call: CheckedCall): Promise<ExplainedCall> {
  const [evaluation] = await evaluateCalls(comparison, [call]);
  return explainCall(comparison, evaluation as NonNullable<typeof evaluation>);
}

/** A new start mode would hide what else moved. So, as in a check, the call is first compared in the old one. */
async function explainedInEitherMode(comparison: Comparison, call: CheckedCall): Promise<ExplainedCall> {
  const asStarted = await explained(comparison, call);
  const { mode, outcome } = asStarted.after;
  if (call.mode || !mode || mode === asStarted.before.mode) return asStarted;
  const held = await explained(comparison, { ...call, mode: modeOnFrom(comparison) });
  return held.verdict === 'changed' ? { ...held, mode: undefined, inStartMode: { mode, outcome } } : asStarted;
}

const BY_CLASSIFIER = /auto mode|classifier|Permission for this action/i;

/** Undefined for a release outside the range. */
function outcomeOn(release: string, { timeline, before, after }: ExplainedCall): Outcome | undefined {
  const isPast = [before, after].every((side) => compareReleases(release, side.release) > 0);
  return isPast ? undefined : timeline.findLast(({ since }) => compareReleases(since, release) <= 0)?.outcome;
}

function withRefusal(story: ExplainedCall, { call, at, version, text }: Refusal): ExplainedCall {
  const refused = { at, release: version, message: publicText(text, call) };
  const outcome = version && outcomeOn(version, story);
  const isUnexplained =
    outcome === 'allow' || outcome === 'ask' || (outcome === 'classifier' && !BY_CLASSIFIER.test(text));
  if (!isUnexplained) return { ...story, refused };
  return { ...story, refused, diagnoses: [NOT_REPRODUCED], unseen: UNSEEN_SOURCES };
}

export async function answerCall(comparison: Comparison, question: CallQuestion): Promise<ExplainedCall> {
  if ('given' in question) return explainedInEitherMode(comparison, givenCall(comparison, question.given));
  if ('made' in question) {
    const { made } = question;
    return explainedInEitherMode(comparison, { ...made, surface: made.surface ?? comparison.surface });
  }
  const { call, at } = question.refusal;
  const refused: CheckedCall = { ...givenCall(comparison, call), origin: 'history', count: 1, lastSeen: at };
  return withRefusal(await explainedInEitherMode(comparison, refused), question.refusal);
}
