import { expect, test } from 'vitest';
import { censusOfNewest } from '../../scripts/census/survey.js';

/** A release on which `turn` loses its Stop event in the first sessions. */
function losingStop(sessions) {
  let left = sessions;
  return async (plays) =>
    Object.fromEntries(
      plays.map(({ name }) => {
        const seen = name === 'turn' && left-- > 0 ? { '1.0.0': true, '1.0.1': null } : true;
        return [name, { releases: { sdk: ['1.0.0', '1.0.1'] }, facts: { Stop: { seen } } }];
      }),
    );
}

test('a difference that does not come again is none, and is not kept', async () => {
  const { census, moves } = await censusOfNewest(['1.0.0', '1.0.1'], 1, losingStop(1));
  expect(moves).toEqual([]);
  expect(census.turn.facts.Stop.seen).toBe(true);
});

test('a difference that comes each time is a move', async () => {
  const { moves } = await censusOfNewest(['1.0.0', '1.0.1'], 1, losingStop(9));
  expect(moves).toMatchObject([{ play: 'turn', subject: 'Stop', after: null }]);
});
