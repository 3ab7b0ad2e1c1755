import { expect, test } from 'vitest';
import { rowIn, rowOf } from '../../src/real-releases/census/table.js';
import { takeCensus } from '../../src/real-releases/census/take.js';
import { RELEASES } from '../../src/versions/releases.js';

const published = RELEASES.slice(0, 64);
const ends = [published[0], published.at(-1)];

/** `factsAt` stands in for the releases, by their position. Undefined is a release that cannot be driven. */
async function take(factsAt, { surfaces = ['sdk'], known, ...options } = {}) {
  const asked = [];
  const ask = async (_, surface, release) => {
    asked.push(`${surface} ${release}`);
    const facts = factsAt(published.indexOf(release), surface);
    return facts && rowOf(facts);
  };
  const survey = { ask, published, at: () => ends, suspects: new Set(), isAtHand: () => false, ...options };
  return { data: await takeCensus({ name: 'play', surfaces }, survey, known), asked };
}

test('every difference is narrowed down to neighbours, also one that came and went where a run falls', async () => {
  const { data, asked } = await take((at) => ({ Stop: { a: at >= 10, b: at >= 50, c: at >= 30 && at < 36 } }));
  expect(data.facts.Stop).toEqual({
    seen: true,
    a: { [published[0]]: false, [published[10]]: true },
    b: { [published[0]]: false, [published[50]]: true },
    c: { [published[0]]: false, [published[30]]: true, [published[36]]: false },
  });
  expect(asked.length).toBeLessThan(24);
});

test('a right suspect costs two runs', async () => {
  const { asked } = await take((at) => ({ Stop: { a: at >= 10 } }), { suspects: new Set([published[10]]) });
  expect(asked).toHaveLength(4);
});

test('a release that cannot be driven is stepped over', async () => {
  const { data } = await take((at) => (at === 10 ? undefined : { Stop: { a: at >= 10 } }));
  expect(Object.keys(data.facts.Stop.a)).toEqual([published[0], published[11]]);
});

test('another surface is asked only about what it does not share with the first', async () => {
  const factsAt = (at, surface) => ({ Stop: { a: at >= 10, terminal: surface === 'interactive' && at < 50 } });
  const { data, asked } = await take(factsAt, { surfaces: ['sdk', 'interactive'] });
  expect(asked).not.toContain(`interactive ${published[10]}`);
  expect(Object.keys(data.facts.Stop)).toEqual(['seen', 'a', 'terminal', 'terminal@interactive']);
  for (const [at, release] of published.entries())
    expect(rowIn(data, 'interactive', release)).toEqual(rowOf(factsAt(at, 'interactive')));
});

test('what is known is not asked again', async () => {
  const factsAt = (at) => ({ Stop: { a: at >= 10 }, ...(at >= 20 && { Setup: { b: 1 } }) });
  const first = await take(factsAt);
  const again = await take(factsAt, { known: first.data });
  expect(again).toEqual({ data: first.data, asked: [] });
});

test('with lossesOnly, a field that is only added is not searched for', async () => {
  const { asked } = await take((at) => ({ Stop: at >= 10 ? { 'input.new': 1 } : {} }), { lossesOnly: true });
  expect(asked).toHaveLength(2);
});
