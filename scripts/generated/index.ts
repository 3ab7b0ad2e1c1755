// npm run record:generated: records the scenarios that are made by rule. A release is asked only what is not on file.
import { isDeepStrictEqual } from 'node:util';
import { Command } from 'commander';
import { labelsOn } from '../../src/real-releases/record.js';
import { platformName } from '../../src/real-releases/releases/download.js';
import { observedLabel } from '../../src/real-releases/scenario/predict.js';
import { RECORDINGS_FOLDER, readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { Label, RecordedCall, Recording } from '../../src/real-releases/scenario/scenario.js';
import { compareReleases } from '../../src/versions/releases.js';
import { withConfirmation } from '../catch-up/confirmed.js';
import { cache, inParallel, jobsOption, nameOf, releaseList, run, warnOfFailure, writeRecording } from '../support.js';
import { likelyPlans } from './likely.js';
import { listPlans } from './lists.js';
import type { Plan, PlannedCall } from './plan.js';
import { sweepPlans } from './sweeps.js';
import { wrongValuePlans } from './wrong-values.js';

const options = new Command('npm run record:generated --')
  .option('--only <regex>', 'only the scenarios so named', '')
  .option('--at <releases>', 'of the releases that a scenario still lacks, ask only these', releaseList)
  .addOption(jobsOption())
  .parse()
  .opts();

/** What was asked, without what is known about it, as JSON holds it. */
const question = (value: object): unknown =>
  JSON.parse(JSON.stringify(value), (key, item) =>
    /^(calls|platform|releases|observed|waiver|entry)$/.test(key) ? undefined : item,
  );

function storedFor(plan: Plan): Recording | undefined {
  const [stored] = withConfirmation(readRecordings(RECORDINGS_FOLDER, new RegExp(`^${plan.name}$`)));
  return stored && isDeepStrictEqual(question(stored), question(plan)) ? stored : undefined;
}

async function complete(plan: Plan): Promise<void> {
  const stored = storedFor(plan);
  const onFile = new Map(stored?.calls.map((call) => [JSON.stringify(question(call)), call]));
  const storedCall = (call: PlannedCall): RecordedCall | undefined => onFile.get(JSON.stringify(question(call)));
  const isOnFile = (release: string): boolean => stored?.releases.includes(release) ?? false;
  const wanted = plan.releases.filter((release) => options.at?.includes(release) ?? true);
  const releases = [...new Set([...(stored?.releases ?? []), ...wanted])].sort(compareReleases);
  const steps = new Map(plan.calls.map((call): [PlannedCall, Record<string, Label>] => [call, {}]));
  for (const release of releases) {
    const missing = plan.calls.filter((call) => !isOnFile(release) || !storedCall(call));
    const labels = await labelsOn({ ...plan, calls: missing }, release, cache, { onFailure: warnOfFailure });
    for (const [call, observed] of steps) {
      const label = labels[missing.indexOf(call)] ?? observedLabel(storedCall(call)?.observed ?? {}, release);
      if (label && Object.values(observed).at(-1) !== label) observed[release] = label;
    }
  }
  const calls = [...steps].flatMap(([call, observed]) => {
    if (!Object.values(observed).includes('unknown')) return { ...call, observed, waiver: storedCall(call)?.waiver };
    console.error(`${plan.name}: ${nameOf(call)} is left out, as it cannot be read: ${JSON.stringify(observed)}`);
    process.exitCode = 1;
    return [];
  });
  if (releases.length > 0 && calls.length > 0)
    console.log(writeRecording({ ...plan, platform: platformName(), releases, calls }));
}

await run(async () => {
  const plans = [...listPlans(), ...sweepPlans(), ...wrongValuePlans(), ...likelyPlans()].filter(({ name }) =>
    new RegExp(options.only).test(name),
  );
  await inParallel(plans, options.jobs, complete);
});
