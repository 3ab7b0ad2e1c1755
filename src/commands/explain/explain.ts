import { shortPath, spellCall } from '../../calls/spelling.js';
import { analyse } from '../../compare/analyse.js';
import { type CheckOptions, type Comparison, withComparison } from '../../compare/comparison.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import { validOptions } from '../../compare/valid-options.js';
import { type Call, TURN_ENDS } from '../../model/call.js';
import type { ExplainedCall, ExplainedSource, Explanation } from '../../model/explanation.js';
import { TOOL_EVENTS } from '../../setup/hooks.js';
import { defaultOptions } from '../../setup/locations.js';
import { InputError } from '../../support/errors.js';
import { answerCall } from './answer-call.js';
import { explainSubject } from './explain-source.js';
import { latestInquiries, newlyStopped } from './latest.js';
import { type CallQuestion, type Inquiry, inquiryInto, type Question } from './questions.js';
import { hooksOnEvent, settingsOfKey } from './subjects.js';

export interface ExplainOptions extends Omit<CheckOptions, 'all' | 'baseline'> {
  /** Each is a call, a bare command, a pasted refusal, prompt or hook error, a hook event, or a settings key or variable. */
  readonly texts?: readonly string[];
}

const isAboutCall = (question: Question): question is CallQuestion => !('event' in question || 'key' in question);

const DECIDING_EVENTS = [...TOOL_EVENTS, ...TURN_ENDS];

const bearsOnCalls = (question: Question): boolean =>
  !('event' in question) || DECIDING_EVENTS.includes(question.event);

async function explainCalls(comparison: Comparison, inquiry: Inquiry, options: CheckOptions): Promise<ExplainedCall[]> {
  const spelt = (call: Call): string => spellCall(call, comparison.setup.options);
  const asked = inquiry.questions.filter(isAboutCall);
  const refused = asked.flatMap((question) => ('refusal' in question ? spelt(question.refusal.call) : []));
  const stopped = inquiry.findsPrompts ? await newlyStopped(comparison, options) : [];
  const more = stopped.filter((call) => !refused.includes(spelt(call))).map((made) => ({ made }));
  const explained: ExplainedCall[] = [];
  for (const question of [...asked, ...more]) explained.push(await answerCall(comparison, question));
  return explained;
}

async function explainSources(
  comparison: Comparison,
  { questions }: Inquiry,
  options: CheckOptions,
): Promise<Pick<Explanation, 'sources' | 'warnings'>> {
  const asked = questions.flatMap((question) => (isAboutCall(question) ? [] : question));
  if (asked.length === 0) return { sources: [], warnings: [] };
  // A check of no calls still has every track.
  const calls = asked.some(bearsOnCalls) ? undefined : [];
  const gathered = await gatherCalls(comparison, { ...options, calls });
  const analysis = await analyse(comparison, gathered, { spareHooks: true });
  const warnings: string[] = [];
  const subjects = asked.flatMap((question) => {
    if ('key' in question) return settingsOfKey(question.key, analysis);
    const hooks = hooksOnEvent(question, analysis);
    if (hooks.length === 0)
      warnings.push(`Found no ${question.event} hook in the settings, plugins, skills and agents that were read.`);
    return hooks;
  });
  const sources: ExplainedSource[] = [];
  for (const subject of subjects) sources.push(await explainSubject(subject, analysis));
  return { sources, warnings };
}

function answer(inquiry: Inquiry, options: CheckOptions): Promise<Explanation> {
  const releases = { from: inquiry.from?.release ?? options.from, to: inquiry.to?.release ?? options.to };
  return withComparison({ ...options, ...releases }, async (comparison) => {
    const { setup, range, hooks, named } = comparison;
    const calls = await explainCalls(comparison, inquiry, options);
    const { sources, warnings } = await explainSources(comparison, inquiry, options);
    return {
      schemaVersion: 1,
      from: range.from,
      to: range.to,
      origins: { from: (inquiry.from ?? named.from).origin, to: (inquiry.to ?? named.to).origin },
      project: setup.options.project,
      files: setup.documents.map(({ file }) => shortPath(file, setup.options)),
      calls,
      sources,
      warnings: [...(inquiry.warnings ?? []), ...warnings, hooks.treatment.fallback ?? []].flat(),
    };
  });
}

const NOTHING_FOUND = 'The history holds no refusal, and no call that has begun to prompt. Name a call to explain it.';

/**
 * Why each of `calls` and `texts` ends as it does on both releases. With neither, the latest refusals in history, and
 * the calls there that have begun to prompt.
 */
export async function explain({ texts = [], ...given }: ExplainOptions = {}): Promise<Explanation> {
  if (!Array.isArray(texts) || texts.some((text) => typeof text !== 'string'))
    throw new InputError('"texts" must be a list of strings.');
  const options = validOptions({ ...given, calls: given.calls?.length === 0 ? undefined : given.calls });
  const setup = defaultOptions(options);
  if (texts.length > 0 || options.calls) return answer(await inquiryInto(texts, setup, options), options);

  const [first, fallback] = await latestInquiries(setup, options);
  const latest = await answer(first, options);
  if (latest.calls.length > 0) return latest;
  return fallback ? answer(fallback, options) : { ...latest, warnings: [NOTHING_FOUND, ...latest.warnings] };
}
