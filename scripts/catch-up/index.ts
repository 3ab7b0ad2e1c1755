// npm run catch-up: replays every recording on the releases that are newer than the data.
// Exit status: 0 the data is current or was extended, 1 something moved, 2 a release could not be had or read.
import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { formatScenario, labelsOn } from '../../src/real-releases/record.js';
import { RECORDINGS_FOLDER, readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { InputError } from '../../src/support/errors.js';
import { NEWEST, RELEASES } from '../../src/versions/releases.js';
import { cache, inParallel, jobsOption, nameOf, run, warnOfFailure } from '../support.js';
import { type Replayed, type Replayer, replayOn } from './compare.js';
import { draftChange } from './draft.js';

const RELEASES_FILE = 'changelog-data/releases.json';
const DRAFTS_FOLDER = 'changelog-data/drafts';

const options = new Command('npm run catch-up --')
  .option('--only <regex>', 'replay only the recordings so named, and leave the known range as it is')
  .addOption(jobsOption())
  .parse()
  .opts();

const replay: Replayer = (recording, release) => labelsOn(recording, release, cache, { onFailure: warnOfFailure });

function write(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

const writeJson = (file: string, value: unknown): void => write(file, `${JSON.stringify(value, null, 2)}\n`);

function writeRecordings(folder: string, recordings: readonly Recording[]): void {
  for (const recording of recordings) write(path.join(folder, `${recording.name}.json`), formatScenario(recording));
}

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
  writeRecordings(
    path.join(folder, 'recordings'),
    [first, ...rest].map(({ recording }) => recording),
  );
  console.log(`The change file and its recordings are drafted in ${folder}. See docs/adding-a-change.md.`);
  process.exitCode = 1;
}

await run(async () => {
  const newer = await cache.newerThan(NEWEST);
  if (newer.length === 0) console.log(`The data is current: ${NEWEST} is the newest release.`);
  const known = [...RELEASES];
  let recordings = readRecordings(RECORDINGS_FOLDER, new RegExp(options.only ?? ''));
  if (recordings.length === 0) throw new InputError('There is no recording to replay.');
  for (const release of newer) {
    const previous = known.at(-1) as string;
    const replayed = await inParallel(recordings, options.jobs, (each) => replayOn(each, previous, release, replay));
    const moved = replayed.filter(({ moves }) => moves.length > 0);
    if (moved.length > 0) return reportMoves(release, moved);
    recordings = replayed.map(({ recording }) => recording);
    known.push(release);
    console.log(`${release}: nothing moved in ${recordings.length} recordings.`);
    if (options.only !== undefined) continue;
    writeRecordings(RECORDINGS_FOLDER, recordings);
    writeJson(RELEASES_FILE, known);
  }
});
