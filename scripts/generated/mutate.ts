// npm run mutate: deletes each entry of each list in turn, and reports those that the recordings do not miss.
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { Command } from 'commander';
import { build } from 'rolldown';
import type { ListData } from '../../src/model/changelog-data.js';
import type { replay } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { CHANGES, LISTS, type ListName } from '../../src/versions/data.generated.js';
import { type Entry, entriesOf, keysIn, LIST_NAMES } from './list-entries.js';

const options = new Command('npm run mutate --').option('--only <regex>', 'only the lists so named', '').parse().opts();

/** The engine indexes its lists once, so each mutant loads it afresh, with the lists as an argument. */
async function compileEngine(): Promise<(lists: object) => typeof replay> {
  const { output } = await build({
    input: 'src/real-releases/scenario/predict.ts',
    platform: 'node',
    resolve: { mainFields: ['module', 'main'] },
    write: false,
    output: { format: 'cjs', codeSplitting: false },
    plugins: [
      {
        name: 'mutated-lists',
        transform: (code, file) =>
          file.endsWith('.generated.ts') ? code.replace(/^(export const LISTS\b[^=]*=).*/m, '$1 mutated;') : null,
      },
    ],
  });
  const load = new Script(`(exports, require, mutated) => {${output[0].code}\n}`).runInThisContext();
  return (lists) => {
    const exports = {} as { replay: typeof replay };
    load(exports, createRequire(import.meta.url), lists);
    return exports.replay;
  };
}

function without(list: ListName, key: string): ListData {
  const { always, addedBy = {}, ...rest } = LISTS[list];
  const keep = (lines: readonly string[]): string[] =>
    lines.flatMap((line) => (keysIn(list, line).includes(key) ? keysIn(list, line).filter((k) => k !== key) : line));
  const added = Object.entries(addedBy).map(([change, lines]) => [change, keep(lines)]);
  return { ...rest, always: keep(always), addedBy: Object.fromEntries(added) };
}

const recordings = readRecordings();
const engineWith = await compileEngine();

/** The calls that were recorded for an entry, then the evidence of the changes that add or remove it. */
function evidenceFor({ id, changes }: Entry): Recording[] {
  const own = recordings
    .filter(({ calls }) => calls.some(({ entry }) => entry === id))
    .map((recording) => ({ ...recording, calls: recording.calls.filter(({ entry }) => entry === id) }));
  const cited = changes.flatMap((change) => CHANGES[change].evidence.recordings);
  return [...own, ...recordings.filter(({ name }) => cited.includes(name))];
}

/** Whether the mutant gets a call wrong that the engine gets right. */
async function isCaught(mutant: typeof replay, entry: Entry): Promise<boolean> {
  for (const recording of evidenceFor(entry)) {
    const replays = await mutant(recording);
    if (replays.some(({ misses }, i) => misses.length > 0 && !recording.calls[i]?.waiver)) return true;
  }
  return false;
}

for (const list of LIST_NAMES.filter((name) => new RegExp(options.only).test(name))) {
  const entries = entriesOf(list);
  const survivors: string[] = [];
  for (const entry of entries)
    if (!(await isCaught(engineWith({ ...LISTS, [list]: without(list, entry.key) }), entry))) survivors.push(entry.key);
  console.log(`${list}: ${entries.length - survivors.length} of ${entries.length} deletions fail the tests`);
  for (const key of survivors) console.log(`  not missed: ${key}`);
}
