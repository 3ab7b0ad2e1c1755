// Holds releases that are newer than the data against the recordings.
import { observedLabel } from '../../src/real-releases/scenario/predict.js';
import type { Label, Recording, ScenarioCall } from '../../src/real-releases/scenario/scenario.js';

/** What a release does with each call of a recording, asked afresh. */
export type Replayer = (recording: Recording, release: string) => Promise<Label[]>;

export interface Move {
  readonly call: ScenarioCall;
  readonly before: Label;
  readonly after: Label;
}

export interface Replayed {
  /** With what the new release did. */
  readonly recording: Recording;
  readonly moves: readonly Move[];
}

function withRelease(recording: Recording, release: string, labels: readonly Label[]): Recording {
  const calls = recording.calls.map((call, i) => {
    const label = labels[i] ?? 'unknown';
    return label === observedLabel(call.observed, release)
      ? call
      : { ...call, observed: { ...call.observed, [release]: label } };
  });
  return { ...recording, releases: [...recording.releases, release], calls };
}

const movesOn = ({ calls }: Recording, previous: string, release: string): Move[] =>
  calls
    .map((call) => ({
      call,
      before: observedLabel(call.observed, previous) ?? 'unknown',
      after: observedLabel(call.observed, release) ?? 'unknown',
    }))
    .filter(({ before, after }) => before !== after || after === 'unknown');

/** Extends a recording from `previous` to the next release. A move counts only when both, asked again, show it. */
export async function replayOn(
  original: Recording,
  previous: string,
  release: string,
  replay: Replayer,
): Promise<Replayed> {
  const recording = original.releases.includes(previous)
    ? original
    : withRelease(original, previous, await replay(original, previous));
  let extended = withRelease(recording, release, await replay(recording, release));
  if (movesOn(extended, previous, release).length > 0) {
    const [before, after] = [await replay(recording, previous), await replay(recording, release)];
    // When the previous release no longer does as recorded, the fault lies with this machine or the driver.
    const labels = recording.calls.map(
      ({ observed }, i) => (before[i] === observedLabel(observed, previous) && after[i]) || 'unknown',
    );
    extended = withRelease(recording, release, labels);
  }
  return { recording: extended, moves: movesOn(extended, previous, release) };
}

/** The recording up to its last step, when a replay found one that `stored` lacks. Otherwise its file stays as it is. */
export function withNewSteps(stored: Recording, replayed: Recording): Recording {
  const lastStep = replayed.releases.findLastIndex((release) =>
    replayed.calls.some(({ observed }) => release in observed && !stored.releases.includes(release)),
  );
  return lastStep < 0 ? stored : { ...replayed, releases: replayed.releases.slice(0, lastStep + 1) };
}
