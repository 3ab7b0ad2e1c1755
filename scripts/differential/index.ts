// npm run differential: puts random setups and calls to the engine and to real releases, and shrinks what differs.
import fs from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { MODES, SURFACES } from '../../src/model/call.js';
import { formatScenario, labelsOn } from '../../src/real-releases/record.js';
import { predict, predictedLabel } from '../../src/real-releases/scenario/predict.js';
import type { Label, Scenario } from '../../src/real-releases/scenario/scenario.js';
import { type Answer, smallestShowing } from '../../src/real-releases/shrink.js';
import { compareReleases, RELEASES } from '../../src/versions/releases.js';
import { cache, count, inParallel, jobsOption, nameOf, readJson, releaseList, run, warnOfFailure } from '../support.js';
import { Random } from './random.js';
import { relocated } from './relocate.js';
import { AREAS, type Recipe, randomScenario } from './scenarios.js';
import { Score } from './score.js';

function areaList(text: string): string[] {
  if (text.split(',').every((name) => AREAS.some((area) => area === name))) return text.split(',');
  throw new InvalidArgumentError(`Choose from ${AREAS.join(', ')}.`);
}

const options = new Command('npm run differential --')
  .option('--seed <text>', 'the same seed gives the same scenarios and releases', String(Date.now()))
  .option('--scenarios <n>', 'how many setups', count, 5)
  .option('--calls <n>', 'calls for each', count, 60)
  .option('--at <releases>', 'the releases to ask (default: two at random for each setup)', releaseList)
  .option('--areas <areas>', `with commas: ${AREAS.join(', ')}`, areaList, [...AREAS])
  .addOption(new Option('--mode <mode>').choices(MODES))
  .addOption(new Option('--surface <surface>').choices(SURFACES))
  .option(
    '--commands <file>',
    'take the calls from this JSON list of commands, or of objects with "command" and "project"',
  )
  .option('--rules <file>', 'take the rules from this JSON list of objects with "permissions"')
  .option('--shrink <n>', 'how many disagreements to shrink', count, 10)
  .option('--out <folder>', 'where their scenarios go', 'disagreements')
  .addOption(jobsOption())
  .parse()
  .opts();

async function predicted(scenario: Scenario, release: string): Promise<Label[]> {
  return (await predict(scenario, release, release)).map((each) => predictedLabel(scenario, each, release));
}

async function answersOn(scenario: Scenario, release: string): Promise<Answer[]> {
  const [said, really] = [
    await predicted(scenario, release),
    await labelsOn(scenario, release, cache, { onFailure: warnOfFailure }),
  ];
  return really.map((label, i) => ({ release, observed: label, predicted: said[i] as Label }));
}

function readCommands(file: string): string[] {
  const entry = z.union([z.string(), z.object({ command: z.string(), project: z.string().min(2) })]);
  return readJson(file, z.array(entry).min(1)).map((each) =>
    typeof each === 'string' ? each : relocated(each.command, each.project),
  );
}

function recipeOf(): Recipe {
  const { areas, calls, mode, surface, commands, rules } = options;
  const lists = z.array(z.object({ permissions: z.looseObject({}) })).min(1);
  return {
    ...{ areas, calls, mode, surface },
    commands: commands && readCommands(commands),
    ruleLists: rules && readJson(rules, lists).map(({ permissions }) => permissions),
  };
}

await run(async () => {
  const recipe = recipeOf();
  const score = new Score();
  const disagreements: { scenario: Scenario; answer: Answer }[] = [];
  console.log(`Seed ${options.seed}`);
  const seeds = Array.from({ length: options.scenarios }, (_, i) => `${options.seed}-${i}`);
  await inParallel(seeds, options.jobs, async (seed) => {
    const scenario = randomScenario(seed, recipe);
    const random = new Random(`${seed} releases`);
    const releases = [...new Set<string>(options.at ?? random.some(2, 2, () => random.pick(RELEASES)))];
    const rows: Answer[][] = [];
    for (const release of releases.sort(compareReleases)) rows.push(await answersOn(scenario, release));
    for (const [i, call] of scenario.calls.entries()) {
      const answer = score.add(rows.map((row) => row[i] as Answer));
      if (!answer) continue;
      const name = `${scenario.name}-${i}`;
      const where = `${answer.release}, ${scenario.surface}, ${scenario.mode ?? 'start mode'}`;
      console.log(`${name}: ${nameOf(call)} on ${where}: really ${answer.observed}, said ${answer.predicted}`);
      disagreements.push({ scenario: { ...scenario, name, calls: [call] }, answer });
    }
  });
  console.log(String(score));

  await inParallel([...disagreements.entries()], options.jobs, async ([i, { scenario, answer }]) => {
    const predictOne = async (smaller: Scenario): Promise<Label | undefined> =>
      (await predicted(smaller, answer.release))[0];
    const shrunk = i < options.shrink ? await smallestShowing(scenario, answer, predictOne, cache) : undefined;
    if (shrunk?.reproduces === false) console.log(`${scenario.name}: the call alone does not show it`);
    const calls = scenario.calls.map((call) => ({ ...call, observed: { [answer.release]: answer.observed } }));
    const recording = shrunk?.reproduces ? shrunk.recording : { ...scenario, releases: [answer.release], calls };
    fs.mkdirSync(options.out, { recursive: true });
    fs.writeFileSync(path.join(options.out, `${scenario.name}.json`), formatScenario(recording));
  });
  if (disagreements.length > 0) console.log(`\`npm run replay -- ${options.out}\` replays the disagreements.`);
  process.exitCode = disagreements.length > 0 || score.calls === 0 ? 1 : 0;
});
