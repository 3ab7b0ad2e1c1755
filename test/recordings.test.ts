import { describe, expect, test } from 'vitest';
import { withConfirmation } from '../scripts/catch-up/confirmed.js';
import { replay } from '../src/real-releases/scenario/predict.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';
import { CHANGES } from '../src/versions/data.generated.js';
import { RELEASES } from '../src/versions/releases.js';

// Hooks are processes, which take most of the time.
const isQuick = import.meta.env.MODE === 'quick';
const hasHooks = (recording) => /\bhooks\b/.test(JSON.stringify(recording));
const recordings = withConfirmation(readRecordings()).filter((recording) => !isQuick || !hasHooks(recording));
const replays = new Map();
const replayOnce = (recording) => replays.get(recording) ?? replays.set(recording, replay(recording)).get(recording);

describe.concurrent('the engine agrees with real releases', () => {
  test.each(recordings.map((recording) => [recording.name, recording]))('%s', async (_, recording) => {
    const replays = await replayOnce(recording);
    const calls = recording.calls.map(({ input, waiver }, i) => ({ input, waiver, miss: replays[i].misses[0] }));
    expect(calls.filter(({ miss, waiver }) => miss && !waiver)).toEqual([]);
    const stale = calls.filter(({ miss, waiver }) => !miss && waiver);
    expect(stale, 'right now: `npm run replay -- --drop-stale-waivers`').toEqual([]);
  });
});

describe.skipIf(isQuick)('a change is recorded on both sides of each release where it flips', () => {
  // The build holds a change that rests on the census alone against the census.
  const recorded = Object.entries(CHANGES).filter(
    ([, { evidence }]) => evidence.recordings.length > 0 || !evidence.census,
  );
  test.each(recorded)('%s', async (id, { holds, evidence }) => {
    const shown = [];
    for (const recording of recordings.filter(({ name }) => evidence.recordings.includes(name)))
      for (const { evaluation } of (await replayOnce(recording)).filter(({ misses }) => misses.length === 0))
        for (const { position, causes } of evaluation.courses[0].timeline) {
          const sides = [RELEASES[position - 1], RELEASES[position]];
          if (causes.includes(id) && sides.every((side) => recording.releases.includes(side))) shown.push(sides[1]);
        }
    const flips = holds.flatMap(({ since, until }) => [since, until ?? []].flat());
    expect(shown).toEqual(expect.arrayContaining(flips.filter((flip) => flip !== RELEASES[0])));
  });
});
