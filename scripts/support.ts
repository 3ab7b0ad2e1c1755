// What the scripts that ask real releases have in common.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { spellCall } from '../src/calls/spelling.js';
import { formatScenario } from '../src/real-releases/record.js';
import { ReleaseCache } from '../src/real-releases/releases/cache.js';
import { RECORDINGS_FOLDER } from '../src/real-releases/scenario/recordings.js';
import {
  type Recording,
  SCENARIO_HOME,
  SCENARIO_PROJECT,
  type Scenario,
  type ScenarioCall,
} from '../src/real-releases/scenario/scenario.js';
import { oneLine } from '../src/report/inert.js';
import { InputError } from '../src/support/errors.js';
import { NEWEST, parseRelease } from '../src/versions/releases.js';
import { bundleDriver } from './bundle-driver.js';
import { scenarioSchema } from './recording-schema.js';

export const cache = new ReleaseCache((message) => console.error(message));

export const warnOfFailure = (version: string, failure: string): void => console.error(`${version} ${failure}`);

/** Reads `2.1.76,2.1.200`, or `76,200` for short. */
export const releaseList = (text: string): string[] =>
  text.split(',').map((each) => parseRelease(/^\d+$/.test(each) ? NEWEST.replace(/\d+$/, each) : each));

/** A file's value, checked but as it is written. */
export function readJson<T>(file: string, schema: z.ZodType<T>): T {
  try {
    const value = JSON.parse(fs.readFileSync(file, 'utf8'));
    schema.parse(value);
    return value;
  } catch (error) {
    throw new InputError(`${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}`);
  }
}

/** A scenario or a recording. Without a name of its own, it has its file's. */
export const readScenario = (file: string): Scenario & Partial<Pick<Recording, 'releases'>> =>
  ({ name: path.parse(file).name, ...readJson(file, scenarioSchema) }) as Scenario;

export function writeText(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

export const writeJson = (file: string, value: unknown): void => writeText(file, `${JSON.stringify(value, null, 2)}\n`);

/** Gives the file's path. */
export function writeRecording(recording: Recording, folder: string = RECORDINGS_FOLDER): string {
  const file = path.join(folder, `${recording.name}.json`);
  writeText(file, formatScenario(recording));
  return file;
}

/** A call on one line. */
export function nameOf(call: ScenarioCall): string {
  const tool = 'event' in call ? call.event : call.tool;
  return oneLine(spellCall({ tool, input: call.input ?? {} }, { project: SCENARIO_PROJECT, home: SCENARIO_HOME }));
}

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Write a whole number.');
  return Number(text);
}

export const jobsOption = (): Option =>
  new Option('--jobs <n>', 'how many releases run at once').argParser(count).default(os.availableParallelism());

/** The results, in the order of the items. */
export async function inParallel<T, R>(items: readonly T[], jobs: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [i, item] of queue) results[i] = await work(item);
  };
  await Promise.all(Array.from({ length: Math.max(jobs, 1) }, worker));
  return results;
}

/** Runs a script against the driver as it is in the source now. */
export async function run(script: () => Promise<void>): Promise<void> {
  try {
    await bundleDriver();
    await script();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exit(2);
  }
}
