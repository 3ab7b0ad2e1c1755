import { describe, expect, test } from 'vitest';
import { replay } from '../src/real-releases/scenario/predict.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';
import { CHANGES } from '../src/versions/data.generated.js';
import { RELEASES } from '../src/versions/releases.js';

const recordings = readRecordings();
const replays = new Map();
const replayOnce = (recording) => replays.get(recording) ?? replays.set(recording, replay(recording)).get(recording);

describe.concurrent('the engine agrees with real releases', () => {
  test.each(recordings.map((recording) => [recording.name, recording]))('%s', async (_, recording) => {
    const wrong = (await replayOnce(recording))
      .filter(({ misses }) => misses.length > 0)
      .map(({ evaluation, misses }) => ({ input: evaluation.call.input, ...misses[0] }));
    expect(wrong).toEqual([]);
  });
});

describe('a change is recorded on both sides of each release where it flips', () => {
  test.each(Object.entries(CHANGES))('%s', async (id, { holds, evidence }) => {
    const shown = [];
    for (const recording of recordings.filter(({ name }) => evidence.recordings.includes(name)))
      for (const { evaluation } of await replayOnce(recording))
        for (const { position, causes } of evaluation.courses[0].timeline) {
          const sides = [RELEASES[position - 1], RELEASES[position]];
          if (causes.includes(id) && sides.every((side) => recording.releases.includes(side))) shown.push(sides[1]);
        }
    const flips = holds.flatMap(({ since, until }) => [since, until ?? []].flat());
    expect(shown).toEqual(expect.arrayContaining(flips.filter((flip) => flip !== RELEASES[0])));
  });
});
