import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bisect } from '../../src/real-releases/bisect.js';

const releases = Array.from({ length: 64 }, (_, i) => String(i));
const label = ({ outcome }) => outcome;

/** Each call is allowed before its `at` and denied from then on. */
function world(broken = []) {
  const asked = new Set();
  const ask = async (release, calls) => {
    asked.add(release);
    if (broken.includes(release)) return calls.map(() => ({ outcome: 'unknown' }));
    return calls.map(({ at }) => ({ outcome: Number(release) < at ? 'allow' : 'deny' }));
  };
  return { ask, asked };
}

describe('bisect', () => {
  it('finds the release of every call, whatever is suspected', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 63 })), fc.subarray(releases), async (ats, suspects) => {
        const calls = ats.map((at) => ({ at }));
        const steps = await bisect({ ...world(), label, suspects: new Set(suspects) }, releases, calls);
        expect(steps).toHaveLength(calls.length);
        for (const { call, before, release } of steps)
          expect([before, release]).toEqual([`${call.at - 1}`, `${call.at}`]);
      }),
      { seed: 1 },
    ));

  it('asks only the two neighbours when the suspect is right', async () => {
    const { ask, asked } = world();
    await bisect({ ask, label, suspects: new Set(['41']) }, releases, [{ at: 41 }, { at: 100 }]);
    expect([...asked].sort()).toEqual(['0', '40', '41', '63']);
  });

  it('steps over a release that gives no answer', async () => {
    const steps = await bisect({ ...world(['32', '40']), label }, releases, [{ at: 41 }]);
    expect(steps).toMatchObject([{ before: '39', release: '41' }]);
  });
});
