// Turns what a person gave to `explain` into calls, hook events and settings.
import { type History, NO_HISTORY, type Refusal, readHistory } from '../../calls/history/index.js';
import { type Folders, mainField, makeCall, parseCall } from '../../calls/spelling.js';
import type { CheckOptions } from '../../compare/comparison.js';
import { type Call, type SourcedCall, TURN_ENDS } from '../../model/call.js';
import { TOOL_EVENTS } from '../../setup/hooks.js';
import { readSetup } from '../../setup/read-setup.js';
import type { SetupOptions } from '../../setup/types.js';
import { InputError } from '../../support/errors.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST } from '../../versions/releases.js';
import { aroundRefusal, type FoundReleases, lastUpdate } from './releases.js';
import { callBehind, refusalBehind, refusalOfCommand } from './symptom/in-history.js';
import { type Symptom, symptomOf } from './symptom/symptom.js';

export type CallQuestion =
  { readonly given: Call | string } | { readonly made: SourcedCall } | { readonly refusal: Refusal };

/** The hooks on an event; with `name`, those whose matcher is about that tool or reason. */
export interface EventQuestion {
  readonly event: string;
  readonly name?: string;
}

export type Question = CallQuestion | EventQuestion | { readonly key: string };

export interface Inquiry extends FoundReleases {
  readonly questions: readonly Question[];
  /** Set when the calls in history that now prompt are to be added. */
  readonly findsPrompts?: true;
  readonly warnings?: readonly string[];
}

export const historyOf = async (setup: SetupOptions, { history: paths, since }: CheckOptions): Promise<History> =>
  paths === false ? NO_HISTORY : readHistory({ setup, paths, since });

const FROM_TEXT_ALONE = 'No transcript shows the call, so this goes by the text alone.';

const WHAT_ELSE =
  'explain also takes a pasted refusal or hook error, a hook event such as SessionStart, or a settings key. To see all that an update changed, run cc-upgrade-check with no command.';

type Message = Symptom & { readonly kind: 'message' };

/** What a message says by itself. */
function questionIn({ clues }: Message, folders: Folders, options: CheckOptions): Question {
  const { call, tool, event, mode, surface } = clues ?? {};
  const placed = (bare: Call): Question => ({
    given: { ...bare, mode: options.mode ?? mode, surface: options.surface ?? surface },
  });
  if (call) return placed(parseCall(call, folders));
  if (event) return { event, name: tool };
  if (tool && tool !== 'mcp__' && !mainField(tool)) return placed(makeCall(tool, undefined, folders));
  const why =
    options.history === false ? '--no-history leaves out the transcripts' : 'no transcript of this project shows it';
  const example = tool && tool !== 'Bash' && mainField(tool) ? `${tool}(…)` : 'Bash(git push origin main)';
  const others = clues ? '' : ` ${WHAT_ELSE}`;
  throw new InputError(`The text does not name the call, and ${why}. Name the call, such as '${example}'.${others}`);
}

function questionsOn(symptom: Symptom, history: History, setup: SetupOptions, options: CheckOptions): Question[] {
  if (symptom.kind === 'call') return [{ given: symptom.call }];
  if (symptom.kind === 'setting') return [{ key: symptom.key }];
  if (symptom.kind === 'event') {
    const { event, name } = symptom;
    return TURN_ENDS.some((end) => end === event) ? [{ given: event }, { event, name }] : [{ event, name }];
  }
  if (symptom.kind === 'command') {
    const refusal = refusalOfCommand(symptom.text, history);
    return [refusal ? { refusal } : { given: makeCall('Bash', symptom.text, setup) }];
  }
  const { event, tool } = symptom.clues ?? {};
  // What a hook on another event does is no part of a call's outcome.
  if (event && !TOOL_EVENTS.includes(event)) return [{ event, name: tool }];
  if (symptom.prompt) {
    const made = callBehind(symptom.prompt, history, setup);
    return [made ? { made } : questionIn(symptom, setup, options)];
  }
  const refusal = refusalBehind(symptom.text, symptom.clues, history, setup);
  return [refusal ? { refusal } : questionIn(symptom, setup, options)];
}

const isSetInEnv = (name: string, options: SetupOptions): boolean =>
  readSetup(options).policy(behaviourOf(NEWEST), 'interactive').settingInEachScope(`env.${name}`).length > 0;

/** What `texts` ask about. A message or a bare command is about an update that has happened. */
export async function inquiryInto(
  texts: readonly string[],
  setup: SetupOptions,
  options: CheckOptions,
): Promise<Inquiry> {
  const symptoms = texts.map((text) => symptomOf(text, (name) => isSetInEnv(name, setup)));
  const looksBack = symptoms.some(({ kind }) => kind === 'message' || kind === 'command');
  const history = looksBack ? await historyOf(setup, options) : NO_HISTORY;
  const questions: Question[] = [
    ...(options.calls ?? []).map((given) => ({ given })),
    ...symptoms.flatMap((symptom) => questionsOn(symptom, history, setup, options)),
  ];
  if (!looksBack) return { questions };
  const [refusal] = questions.flatMap((question) => ('refusal' in question ? question.refusal : []));
  const releases = refusal ? aroundRefusal(refusal, history, setup, options) : lastUpdate(setup, options);
  const lacksItsCall = (question: Question): boolean =>
    'given' in question || ('event' in question && TOOL_EVENTS.includes(question.event));
  const isGuess = symptoms.some(({ kind }) => kind === 'message') && questions.some(lacksItsCall);
  return { questions, ...(await releases), warnings: isGuess ? [FROM_TEXT_ALONE] : [] };
}
