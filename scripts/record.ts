// npm run record -- SCENARIO.json... : puts scenarios to real releases, and writes what they did.
import { Command } from 'commander';
import { observedAs, record, type Subject, subjectOf, withSteps } from '../src/real-releases/record.js';
import { withWaivers } from '../src/real-releases/scenario/predict.js';
import { RECORDINGS_FOLDER } from '../src/real-releases/scenario/recordings.js';
import type { Recording } from '../src/real-releases/scenario/scenario.js';
import { InputError } from '../src/support/errors.js';
import { compareReleases, NEWEST, OLDEST, RELEASES } from '../src/versions/releases.js';
import { cache, nameOf, readScenario, releaseList, run, warnOfFailure, writeRecording } from './support.js';

const program = new Command('npm run record --')
  .argument('<scenario...>', 'scenario files, or recordings to make again')
  .option(
    '--at <releases>',
    "the releases to start from (default: the recording's, or the oldest and newest)",
    releaseList,
  )
  .option('--no-bisect', 'ask only those releases')
  .option('--out <folder>', 'where the recordings go', RECORDINGS_FOLDER)
  .option('--waive <reason>', 'mark the calls that the engine gets wrong as known gaps')
  .option('--dry-run', 'print the outcomes and write nothing')
  .option('--text', "print the release's own words")
  .option('--trace', 'print every request and screen');
const options = program.parse().opts();

async function print({ scenario, calls, ask }: Subject, releases: readonly string[]): Promise<void> {
  const rows = await Promise.all(releases.map(async (release) => ({ release, seen: await ask(release, calls) })));
  const modes = rows.filter(({ seen }, i) => seen[0]?.mode !== rows[i - 1]?.seen[0]?.mode);
  console.log(`${scenario.name}, in mode ${modes.map(({ release, seen }) => `${release}:${seen[0]?.mode}`).join(' ')}`);
  for (const [i, call] of scenario.calls.entries()) {
    const steps = rows
      .flatMap(({ release, seen }) =>
        seen.slice(i, i + 1).map((one) => ({ release, label: observedAs(scenario, one), ...one })),
      )
      .filter(({ label }, k, all) => label !== all[k - 1]?.label);
    console.log(`  ${nameOf(call)}  ${steps.map(({ release, label }) => `${release}:${label}`).join(' ')}`);
    for (const { release, label, detail } of steps)
      if (detail && (options.text || label === 'unknown')) console.log(`      ${release}: ${JSON.stringify(detail)}`);
  }
}

function save(recording: Recording): void {
  if (recording.calls.some(({ observed }) => Object.values(observed).includes('unknown'))) {
    console.error(`${recording.name} was not written: a recording holds no unknown outcome.`);
    process.exitCode = 1;
    return;
  }
  console.log(`Wrote ${writeRecording(recording, options.out)}`);
}

await run(async () => {
  for (const file of program.args) {
    const scenario = readScenario(file);
    if (scenario.calls.length === 0) throw new InputError(`${file}: no calls`);
    const subject = subjectOf(scenario, cache, { trace: options.trace, onFailure: warnOfFailure });
    const start: string[] = [...(options.at ?? scenario.releases ?? [OLDEST, NEWEST])].sort(compareReleases);
    const published = [...new Set([...RELEASES, ...start])].sort(compareReleases);
    const releases = options.bisect ? await withSteps(subject, start, published) : start;
    const recording = await record(subject, releases);
    await print(subject, releases);
    if (!options.dryRun) save(options.waive ? await withWaivers(recording, options.waive) : recording);
  }
});
