// Which moves in the census still need a change.
import { type CensusData, SEEN } from '../../src/engine/hook-protocol/census-data.js';
import { isAddition } from '../../src/real-releases/census/table.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { type CensusMove, claimOf, movesIn } from './compile.js';

export const onlyAdds = ({ before, after }: CensusMove): boolean => isAddition(before ?? undefined, after ?? undefined);

/** Which tools are offered is the engine's to say, and a test holds it against the census. */
const isAboutTools = ({ play, subject, aspect }: CensusMove): boolean =>
  subject === 'tools' || (play === 'tools' && aspect.startsWith(SEEN));

export const unexplainedMoves = (census: Readonly<Record<string, CensusData>>): CensusMove[] =>
  movesIn(census).filter((move) => !onlyAdds(move) && !isAboutTools(move) && !claimOf(move, CHANGES));

export const describeMove = ({ release, subject, aspect, before, after }: CensusMove): string =>
  `${release} ${subject} ${aspect}: ${JSON.stringify(before)} → ${JSON.stringify(after)}`;
