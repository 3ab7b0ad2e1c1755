// Which moves in the census still need a change.
import { type CensusData, SEEN } from '../../src/engine/hook-protocol/census-data.js';
import { CHANGES, type ChangeId } from '../../src/versions/data.generated.js';
import { boundsOf, type CensusMove, claimOf, movesIn, onlyAdds } from './compile.js';

/** Which tools are offered is the engine's to say, and a test holds it against the census. */
const isAboutTools = ({ play, subject, aspect }: CensusMove): boolean =>
  subject === 'tools' || (play === 'tools' && aspect.startsWith(SEEN));

/** A release can leave a key that it still checks out of the schema that it prints. Recordings show what it checks. */
const isOnlyListed = ({ subject }: CensusMove): boolean => subject.startsWith('schema:');

/** Facts that the engine models by itself, with its change. */
const IN_THE_ENGINE: readonly (readonly [RegExp, ChangeId])[] = [
  [/ ignores\.if$/, 'hook-if-filters'],
  [/ runs\.mcp_tool$/, 'mcp-tool-hooks'],
  [/^(Subagent)?Stop tells\.context$/, 'stop-context-continues-turn'],
];

const isInTheEngine = ({ subject, aspect, release }: CensusMove): boolean =>
  IN_THE_ENGINE.some(([fact, id]) => fact.test(`${subject} ${aspect}`) && boundsOf(CHANGES[id]).includes(release));

export const unexplainedMoves = (census: Readonly<Record<string, CensusData>>): CensusMove[] =>
  movesIn(census).filter(
    (move) =>
      !onlyAdds(move) && !isAboutTools(move) && !isOnlyListed(move) && !isInTheEngine(move) && !claimOf(move, CHANGES),
  );

export const describeMove = ({ release, subject, aspect, before, after }: CensusMove): string =>
  `${release} ${subject} ${aspect}: ${JSON.stringify(before)} → ${JSON.stringify(after)}`;
