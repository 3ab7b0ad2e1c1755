import type { PlacedCall } from '../engine/types.js';
import type { Outcome } from '../model/decision.js';
import type { Ask } from './observe.js';
import type { Observation } from './types.js';

/** A call that ends differently on two releases, between which none could be asked. */
export interface Step {
  readonly call: PlacedCall;
  readonly before: string;
  readonly release: string;
  /** The outcome from `release` on. */
  readonly outcome: Outcome;
}

export interface Search {
  readonly ask: Ask;
  /** What counts as the same ending. */
  readonly label: (observation: Observation, call: PlacedCall) => string;
  /** Releases on which something is known or expected to move: asking there first saves runs. */
  readonly suspects?: ReadonlySet<string>;
}

/** The place to split at: next to a suspect where there is one, else in the middle. */
function splitPoint(releases: readonly string[], suspects: ReadonlySet<string>): number {
  const places = releases.flatMap((release, i) => {
    const isInside = i > 0 && i < releases.length - 1;
    return isInside && (suspects.has(release) || suspects.has(releases[i + 1] as string)) ? i : [];
  });
  return places[places.length >> 1] ?? releases.length >> 1;
}

/**
 * Narrows each call's difference between the first and last of `releases` down to neighbours. Calls share the runs.
 * A release that gives no answer for a call is stepped over, so that a broken release is never named as the cause.
 */
export async function bisect(
  search: Search,
  releases: readonly string[],
  calls: readonly PlacedCall[],
): Promise<Step[]> {
  const { ask, label, suspects = new Set() } = search;
  const [before, release] = [releases[0] as string, releases.at(-1) as string];
  const [first, last] = [await ask(before, calls), await ask(release, calls)];
  const moved = calls.filter((call, i) => {
    const ends = [first[i], last[i]] as Observation[];
    return ends.every(({ outcome }) => outcome !== 'unknown') && new Set(ends.map((end) => label(end, call))).size > 1;
  });
  if (moved.length === 0 || releases.length <= 2)
    return moved.map((call) => ({
      call,
      before,
      release,
      outcome: (last[calls.indexOf(call)] as Observation).outcome,
    }));
  const split = splitPoint(releases, suspects);
  const middle = await ask(releases[split] as string, moved);
  const answered = moved.filter((_, i) => middle[i]?.outcome !== 'unknown');
  const unanswered = moved.filter((_, i) => middle[i]?.outcome === 'unknown');
  return [
    ...(await bisect(search, releases.slice(0, split + 1), answered)),
    ...(await bisect(search, releases.slice(split), answered)),
    ...(await bisect(search, releases.toSpliced(split, 1), unanswered)),
  ];
}
