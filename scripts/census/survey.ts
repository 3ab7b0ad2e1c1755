import fs from 'node:fs';
import type { CensusData } from '../../src/engine/hook-protocol/census-data.js';
import type { Play } from '../../src/real-releases/census/play.js';
import { censusAsker, PLAYS, takeCensus } from '../../src/real-releases/census/take.js';
import { platformName } from '../../src/real-releases/releases/download.js';
import { InputError } from '../../src/support/errors.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { cache, inParallel, warnOfFailure } from '../support.js';
import { boundsOf, type CensusMove, movesIn, onlyAdds } from './compile.js';
import { readCensus } from './files.js';
import { newNameOf } from './new-names.js';

interface SurveyOptions {
  readonly at: readonly string[];
  readonly published: readonly string[];
  readonly jobs: number;
  readonly afresh?: boolean;
  readonly lossesOnly?: boolean;
}

/** The census of each play, by its name. */
export async function survey(plays: readonly Play[], options: SurveyOptions): Promise<Record<string, CensusData>> {
  const { at, published, jobs, afresh, lossesOnly } = options;
  const known = afresh ? {} : readCensus();
  const plan = {
    ask: censusAsker(cache, warnOfFailure),
    at: () => at,
    published,
    suspects: new Set(Object.values(CHANGES).flatMap(boundsOf)),
    isAtHand: (release: string) => fs.existsSync(`${cache.folder}/${release}-${platformName()}`),
    lossesOnly,
  };
  return Object.fromEntries(
    await inParallel(plays, jobs, async (play) => [play.name, await takeCensus(play, plan, known[play.name])]),
  );
}

export interface CaughtUp {
  /** To be written with `writeCensus` once the release is taken into the data. */
  readonly census: Record<string, CensusData>;
  /** What the release does otherwise, and its new tools and events. Each needs a change. */
  readonly moves: CensusMove[];
}

/** A new key needs one only if its wrong value voids a file, which is asked apart. */
const needsChange = (move: CensusMove): boolean =>
  !onlyAdds(move) || (newNameOf(move)?.list ?? 'setting-types') !== 'setting-types';

/** A session can lose a race or time out, so a play differs only if it does so each time. */
const ATTEMPTS = 3;

/** Takes the census on the last of `published`, which is newer than the data. */
export async function censusOfNewest(published: readonly string[], jobs: number, take = survey): Promise<CaughtUp> {
  const release = published.at(-1) as string;
  const census: Record<string, CensusData> = {};
  const isDriven = ({ name }: Play): boolean =>
    Object.values(census[name]?.releases ?? {}).every((asked) => asked.includes(release));
  let open = PLAYS;
  let moves: CensusMove[] = [];
  for (let attempt = 0; attempt < ATTEMPTS && open.length > 0; attempt++) {
    Object.assign(census, await take(open, { at: [release], published, jobs: attempt ? 1 : jobs, lossesOnly: true }));
    moves = movesIn(census).filter((move) => move.release === release && needsChange(move));
    open = open.filter((play) => !isDriven(play) || moves.some((move) => move.play === play.name));
  }
  const undriven = open.find((play) => !isDriven(play));
  if (undriven) throw new InputError(`${release} could not be driven through the play ${undriven.name}.`);
  return { census, moves };
}
