// Cuts a call down to the part that a change is about. No hook is run for that.

import { decisiveFields, spellInFull } from '../calls/spelling.js';
import { CIRCUMSTANCES } from '../calls/spelling-circumstances.js';
import { decide, SILENCE } from '../engine/decide.js';
import type { Decision } from '../engine/types.js';
import { publicInput } from '../support/secrets/mask.js';
import { type Comparison, modeOnFrom } from './comparison.js';
import { type Evaluation, hooksAreSilent, labelOf, timelineUnder } from './evaluate.js';
import type { CheckedCall } from './shifts.js';
import { shorterCommands } from './shorten-command.js';
import type { Timeline } from './timeline.js';

/** A command of one line and this length is taken in at a glance. */
const SHORT_ENOUGH = 60;
const MAX_TRIALS = 40;
/** A longer command costs more to judge again and again than its example is worth. */
const MAX_LENGTH = 10_000;

const guardOf = ({ by, outcome }: Decision): Decision['by'] => (outcome === 'allow' ? undefined : by);

/** What a timeline tells: each outcome, what brought it about, and the rule that stops the call. */
const storyOf = (timeline: Timeline<Decision>): string =>
  JSON.stringify(
    timeline.map(({ position, causes, value }) => [position, causes, labelOf(value), guardOf(value)?.origin]),
  );

function withShortCommand(call: CheckedCall, movesAlike: (other: CheckedCall) => boolean): CheckedCall {
  const running = (command: string): CheckedCall => ({ ...call, input: { ...call.input, command } });
  const tried = new Set<string>();
  const firstAlike = (command: string): string | undefined => {
    if (command.length <= SHORT_ENOUGH && !command.includes('\n')) return undefined;
    for (const shorter of shorterCommands(command)) {
      if (tried.size === MAX_TRIALS) break;
      if (!tried.has(shorter) && tried.add(shorter) && movesAlike(running(shorter))) return shorter;
    }
    return undefined;
  };
  let shortest = String(call.input.command);
  if (shortest.length > MAX_LENGTH) return call;
  for (let shorter = firstAlike(shortest); shorter; shorter = firstAlike(shortest)) shortest = shorter;
  return running(shortest);
}

function shortened(comparison: Comparison, call: CheckedCall, timeline: Timeline<Decision>): CheckedCall {
  const usual: Partial<CheckedCall> = { mode: modeOnFrom(comparison), surface: comparison.surface };
  const story = storyOf(timeline);
  const movesAlike = (other: CheckedCall): boolean =>
    story ===
    storyOf(
      timelineUnder<Decision>(comparison, (setup) => ({
        label: labelOf,
        ask: (behaviour) => decide(setup, other, behaviour, () => SILENCE),
      })),
    );
  let simplest = call;
  const keepIfAlike = (other: CheckedCall): void => {
    if (movesAlike(other)) simplest = other;
  };
  for (const name of CIRCUMSTANCES)
    if (call[name] && call[name] !== usual[name]) keepIfAlike({ ...simplest, [name]: usual[name] });
  for (const field of decisiveFields(call)) {
    const { [field]: _, ...input } = simplest.input;
    keepIfAlike({ ...simplest, input });
  }
  return call.tool === 'Bash' && call.origin === 'history' ? withShortCommand(simplest, movesAlike) : simplest;
}

/**
 * A call as an example: without secrets, as short as it can be with the same timeline, and with whatever it was made
 * under that is not usual in this comparison. `explain` takes the text back.
 */
export function exampleText(comparison: Comparison, evaluation: Evaluation<CheckedCall>): string {
  const { call, courses } = evaluation;
  // Masked first: a cut could take away what marks a word as a secret.
  const masked = { ...call, input: publicInput(call) };
  const { timeline } = courses[0];
  // Another call could get another answer from a hook that had anything to say.
  const canShorten = call.origin !== 'given' && timeline.length > 1 && hooksAreSilent(evaluation);
  const example = canShorten ? shortened(comparison, masked, timeline) : masked;
  const { mode, surface } = example;
  return spellInFull(
    {
      ...example,
      mode: mode === modeOnFrom(comparison) ? undefined : mode,
      surface: surface === comparison.surface ? undefined : surface,
    },
    comparison.setup.options,
  );
}
