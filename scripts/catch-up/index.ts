// npm run catch-up: replays every recording, and takes the census, on the releases that are newer than the data.
// Exit status: 0 the data is current or was extended, 1 something moved, 2 a release could not be had or read.
import path from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import type { CensusData } from '../../src/engine/hook-protocol/census-data.js';
import { SCHEMA_PLAY } from '../../src/real-releases/census/settings/schema.js';
import { labelsOn, record, subjectOf } from '../../src/real-releases/record.js';
import { RECORDINGS_FOLDER, readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { InputError } from '../../src/support/errors.js';
import { NEWEST, RELEASES } from '../../src/versions/releases.js';
import type { CensusMove } from '../census/compile.js';
import { writeCensus } from '../census/files.js';
import { describeMove } from '../census/moves.js';
import { type CaughtUp, censusOfNewest } from '../census/survey.js';
import { scopesGivenUp, wrongValuePlan } from '../generated/wrong-values.js';
import {
  cache,
  inParallel,
  jobsOption,
  nameOf,
  readJson,
  run,
  warnOfFailure,
  writeJson,
  writeRecording,
} from '../support.js';
import { type Replayed, type Replayer, replayOn, withNewSteps } from './compare.js';
import { CONFIRMED_FILE, confirmationOf, withConfirmation } from './confirmed.js';
import { draftChange } from './draft.js';
import { notePackage } from './packages.js';

const RELEASES_FILE = 'changelog-data/releases.json';
const DRAFTS_FOLDER = 'changelog-data/drafts';

const options = new Command('npm run catch-up --')
  .option('--only <regex>', 'replay only the recordings so named, and leave the known range as it is')
  .addOption(jobsOption())
  .parse()
  .opts();

const replay: Replayer = (recording, release) => labelsOn(recording, release, cache, { onFailure: warnOfFailure });

function reportMoves(release: string, moved: readonly Replayed[]): void {
  console.log(`${release}: calls end differently, so the known range stops before it.`);
  for (const { recording, moves } of moved)
    for (const { call, before, after } of moves)
      console.log(`  ${recording.name}: ${nameOf(call)}: ${before} → ${after}`);
  const [first, ...rest] = moved.filter(({ moves }) =>
    moves.every(({ before, after }) => ![before, after].includes('unknown')),
  );
  if (!first)
    throw new InputError(`${release} gave results that cannot be read. \`npm run record -- --trace\` shows why.`);
  const folder = path.join(DRAFTS_FOLDER, release);
  writeJson(path.join(folder, 'change.json'), draftChange(release, [first, ...rest]));
  for (const { recording } of [first, ...rest]) writeRecording(recording, path.join(folder, 'recordings'));
  console.log(`The change file and its recordings are drafted in ${folder}. See docs/adding-a-change.md.`);
  process.exitCode = 1;
}

function reportCensus(release: string, moves: readonly CensusMove[]): void {
  console.log(`${release}: the census differs, so the known range stops before it.`);
  for (const move of moves) console.log(`  ${describeMove(move)}`);
  console.log(`\`npm run census -- --at ${release}\` records that. See docs/census.md.`);
  process.exitCode = 1;
}

/** A wrong value for every key that the release lists, the new ones too, put to it and to the one before. */
async function withWrongValues(census: CaughtUp['census'], previous: string, release: string): Promise<Replayed> {
  const plan = wrongValuePlan(census[SCHEMA_PLAY.name] as CensusData, release);
  const before = await record(subjectOf(plan, cache, { onFailure: warnOfFailure }), [previous]);
  return replayOn(before, previous, release, replay);
}

function reportCheckedEarlier(release: string, recording: Recording): void {
  const folder = path.join(DRAFTS_FOLDER, release, 'recordings');
  writeRecording(recording, folder);
  console.log(`${release} lists a key that the release before it already checked, so the known range stops before it.`);
  console.log(`Find the key among the ${scopesGivenUp(recording, release).join(' and ')} settings in ${folder}.`);
  process.exitCode = 1;
}

/** Takes a release into the known range. */
function confirm(release: string, stored: readonly Recording[], replayed: readonly Replayed[]): void {
  const recordings = stored.map((recording, i) => withNewSteps(recording, (replayed[i] as Replayed).recording));
  for (const recording of recordings) if (!stored.includes(recording)) writeRecording(recording);
  writeJson(CONFIRMED_FILE, confirmationOf(recordings, release));
  writeJson(RELEASES_FILE, [...readJson(RELEASES_FILE, z.array(z.string())), release]);
}

await run(async () => {
  const newer = await cache.newerThan(NEWEST);
  if (newer.length === 0) console.log(`The data is current: ${NEWEST} is the newest release.`);
  for (const [i, release] of newer.entries()) {
    const previous = newer[i - 1] ?? NEWEST;
    const stored = readRecordings(RECORDINGS_FOLDER, new RegExp(options.only ?? ''));
    if (stored.length === 0) throw new InputError('There is no recording to replay.');
    const replayed = await inParallel(withConfirmation(stored), options.jobs, (recording) =>
      replayOn(recording, previous, release, replay),
    );
    if (options.only === undefined) await notePackage(release);
    const moved = replayed.filter(({ moves }) => moves.length > 0);
    if (moved.length > 0) return reportMoves(release, moved);
    console.log(`${release}: nothing moved in ${stored.length} recordings.`);
    if (options.only !== undefined) continue;
    const { census, moves } = await censusOfNewest([...RELEASES, ...newer.slice(0, i + 1)], options.jobs);
    if (moves.length > 0) return reportCensus(release, moves);
    const wrongValues = await withWrongValues(census, previous, release);
    if (wrongValues.moves.length > 0) return reportMoves(release, [wrongValues]);
    if (scopesGivenUp(wrongValues.recording, release).length > 0)
      return reportCheckedEarlier(release, wrongValues.recording);
    confirm(release, stored, replayed);
    for (const [play, data] of Object.entries(census)) writeCensus(play, data);
  }
});
