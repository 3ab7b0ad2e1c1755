// Sets the starts of the user's hooks on one real release against those on the other.
import type { Comparison } from '../../compare/comparison.js';
import { sidesOf } from '../../compare/moves.js';
import { surroundingsOf } from '../../compare/tracks/hook-input.js';
import { lossesIn, type Sendings } from '../../compare/tracks/hook-reliance.js';
import { hookStartTracks, wouldMiss } from '../../compare/tracks/hook-starts.js';
import { contextOnFrom, type Program, programsOf } from '../../compare/tracks/hook-subjects.js';
import { factOn, occasionsOf } from '../../engine/hook-protocol/census.js';
import { matchedFieldOf } from '../../engine/hook-protocol/events.js';
import type { HookStart, OwnHooks } from '../../real-releases/census/own-hooks.js';
import type { Hook } from '../../setup/types.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { lostInput, lostStart, type Sighting } from './hook-shifts.js';

const PLACEHOLDER = /\$\{CLAUDE_\w+\}|\$\{user_config\.\w+\}/;

/** A release may fill a command's placeholders in before it starts it. */
const isStartOf = ({ event, command }: Hook, start: HookStart): boolean =>
  start.event === event &&
  (start.command === command ||
    (PLACEHOLDER.test(command) && command.split(PLACEHOLDER).every((part) => start.command.includes(part))));

/** Leaves out the losses that the data holds too: their tracks name the cause. */
function unforeseen(comparison: Comparison, event: string, sendings: Sendings): Sendings {
  const [from, to] = [behaviourOf(comparison.range.from), behaviourOf(comparison.range.to)];
  const known = [...occasionsOf(event, comparison.surface), surroundingsOf(comparison, event)];
  const foreseen = lossesIn(sendings).filter((aspect) =>
    known.some((facts) => factOn(facts[aspect], from) !== factOn(facts[aspect], to)),
  );
  const before = Object.entries(sendings.before).map(([aspect, value]) => [
    aspect,
    foreseen.includes(aspect) ? sendings.after[aspect] : value,
  ]);
  return { before: Object.fromEntries(before.filter(([, value]) => value !== undefined)), after: sendings.after };
}

function sightingsOf(
  comparison: Comparison,
  program: Program,
  from: OwnHooks,
  to: OwnHooks,
  isForeseenToStop: boolean,
): Sighting[] {
  const { hook } = program;
  return from.starts
    .filter((start) => isStartOf(hook, start))
    .flatMap(({ occasion, sent }) => {
      const later = to.starts.find((start) => isStartOf(hook, start) && start.occasion === occasion);
      if (later)
        return lostInput(comparison, program, unforeseen(comparison, hook.event, { before: sent, after: later.sent }));
      const tool = sent['input.tool_name'];
      const isWithdrawn = typeof tool === 'string' && !to.tools.includes(tool);
      if (isForeseenToStop || (isWithdrawn && !wouldMiss(hook, tool, contextOnFrom(comparison).behaviour))) return [];
      return lostStart(program, sent[`input.${matchedFieldOf(hook.event)}`]);
    });
}

export interface OwnHookComparison {
  /** What the data did not foresee. */
  readonly sightings: readonly Sighting[];
  /** How many hooks each release was seen to start. */
  readonly started: { readonly from: number; readonly to: number };
}

export function compareOwnHooks(comparison: Comparison, from: OwnHooks, to: OwnHooks): OwnHookComparison {
  const stopping = hookStartTracks(comparison, []).flatMap(({ timeline }) => {
    const [before, after] = sidesOf(timeline, comparison.range);
    return before.label === 'started' && after.label !== 'started' ? (before.by ?? []) : [];
  });
  const startedOn = ({ starts }: OwnHooks): number =>
    comparison.setup.hooks.filter((hook) => starts.some((start) => isStartOf(hook, start))).length;
  return {
    sightings: programsOf(comparison).flatMap((program) =>
      sightingsOf(comparison, program, from, to, stopping.includes(program.source)),
    ),
    started: { from: startedOn(from), to: startedOn(to) },
  };
}
