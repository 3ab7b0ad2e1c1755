// Holds the report with no history against a replay of real calls, for each list of rules and each range.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { program } from 'commander';
import { z } from 'zod';
import { check } from '../../src/commands/check/check.js';
import { stepAt, type Timeline } from '../../src/compare/timeline.js';
import { START_MODE } from '../../src/compare/tracks/start-mode.js';
import type { Decision } from '../../src/engine/types.js';
import type { Mode } from '../../src/model/call.js';
import type { Finding, Report } from '../../src/model/report.js';
import { scenarioTexts } from '../../src/real-releases/scenario/files.js';
import type { Scenario } from '../../src/real-releases/scenario/scenario.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import type { SetupOptions } from '../../src/setup/types.js';
import { cached } from '../../src/support/memo.js';
import { RELEASES } from '../../src/versions/data.generated.js';
import { positionOf } from '../../src/versions/releases.js';
import { readJson, releaseList } from '../support.js';
import { readCorpus } from './authors.js';
import { FILES, PLACE, type Probe, runs, timelineIn } from './probes.js';

/** Below this share of real calls that stop running, nothing should count. From the other on, the report must show why. */
const QUIET = 1 / 50_000;
const LOUD = 1 / 2_000;
const SHOWN = 3;

program
  .argument('<folder>', 'holds a folder of transcripts for each author')
  .argument('<lists>', 'a JSON array of objects that each have `permissions`')
  .argument('<ranges...>', 'each as 2.1.76,2.1.272, or 76,272 for short')
  .parse();
const [folder = '', listsFile = '', ...ranges] = program.args;
const lists = readJson(listsFile, z.array(z.object({ permissions: z.looseObject({}) })));
const { calls, total, authors } = readCorpus(folder);

interface Moving {
  readonly share: number;
  readonly timeline: Timeline<Decision>;
}

const movingUnder = (probe: Probe): Moving[] =>
  calls
    .map(({ call, share }) => ({ share, timeline: timelineIn(probe, call) }))
    .filter(({ timeline }) => timeline.length > 1);

/** The share of real calls that ran on `from` and prompt or are refused on `to`, by the release that stopped them. */
function stoppedIn(moving: readonly Moving[], { from, to }: Report): Map<string, number> {
  const byRelease = new Map<string, number>();
  for (const { share, timeline } of moving) {
    const [before, after] = [stepAt(timeline, positionOf(from)), stepAt(timeline, positionOf(to))];
    if (!runs(before.value) || !['ask', 'deny'].includes(after.value.outcome)) continue;
    const lastRun = timeline.findLastIndex(({ position, value }) => position < after.position && runs(value));
    const release = RELEASES[timeline[lastRun + 1]?.position ?? 0] as string;
    byRelease.set(release, (byRelease.get(release) ?? 0) + share);
  }
  return byRelease;
}

/** A lost guard and a new start mode count by design, whatever the calls. */
const isAlarm = ({ counts, kind, examples }: Finding): boolean =>
  counts && kind !== 'guard-lost' && !examples.some(({ text }) => text === START_MODE);

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'goals-'));
process.on('exit', () => fs.rmSync(root, { recursive: true }));

function writtenOut(scenario: Scenario): SetupOptions {
  for (const [file, text] of scenarioTexts(scenario)) {
    fs.mkdirSync(path.dirname(root + file), { recursive: true });
    fs.writeFileSync(root + file, text);
  }
  return { ...PLACE, project: root + PLACE.project, home: root + PLACE.home, managedDir: root + PLACE.home };
}

const tally = { quiet: 0, alarms: 0, loud: 0, shown: 0, failed: 0 };
for (const [index, { permissions }] of lists.entries()) {
  const scenario: Scenario = {
    name: 'list',
    surface: 'interactive',
    settings: { project: { permissions } },
    files: FILES,
    calls: [],
  };
  const setup = scenarioSetup(scenario);
  const onDisk = writtenOut(scenario);
  const reports: Report[] = [];
  for (const [from, to] of ranges.map(releaseList))
    reports.push(await check({ ...onDisk, from, to, history: false, baseline: false }));
  const movingIn = cached((mode): Moving[] => {
    const since = Math.min(...reports.filter((report) => report.mode === mode).map(({ from }) => positionOf(from)));
    return movingUnder({ setup, mode: mode as Mode, since });
  });
  for (const report of reports) {
    const { from, to } = report;
    const stopped = [...stoppedIn(movingIn(report.mode), report)].sort(([, a], [, b]) => b - a);
    const share = stopped.reduce((sum, [, each]) => sum + each, 0);
    const place = `List ${index + 1}, ${from} to ${to}, ${(share * 10_000).toFixed(1)} in 10,000 stop`;
    if (share < QUIET) {
      const alarms = report.findings.filter(isAlarm).map(({ cause }) => cause);
      tally.quiet++;
      tally.alarms += Number(alarms.length > 0);
      if (alarms.length > 0) console.log(`${place}, yet these count: ${[...new Set(alarms)].join(', ')}`);
    } else if (share >= LOUD) {
      const releases = new Set(report.findings.filter(({ level }) => level !== 'rare').map(({ release }) => release));
      const [worst = ''] = stopped[0] ?? [];
      const isShown = [...releases].slice(0, SHOWN).includes(worst);
      tally.loud++;
      tally.shown += Number(isShown);
      tally.failed += Number(report.status === 'changed');
      if (!isShown) console.log(`${place}, most on ${worst}, yet these come first: ${[...releases].slice(0, SHOWN)}`);
    }
  }
}

const outOf = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
console.log(`Replayed ${total} calls by ${authors.length} authors.`);
console.log(`Under 1 in 50,000 stop, and something counts: ${outOf(tally.alarms, tally.quiet)}`);
console.log(
  `1 in 2,000 or more stop, and the worst release is among the first ${SHOWN}: ${outOf(tally.shown, tally.loud)}`,
);
console.log(`1 in 2,000 or more stop, and the run fails: ${outOf(tally.failed, tally.loud)}`);
