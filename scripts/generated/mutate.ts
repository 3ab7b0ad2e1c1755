// npm run mutate: deletes each entry of each list in turn, and reports those that the recordings do not miss.
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { Command } from 'commander';
import { build } from 'rolldown';
import type { ListData } from '../../src/model/changelog-data.js';
import type { replay } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { LISTS, type ListName } from '../../src/versions/data.generated.js';
import { entriesOf, keysIn, LIST_NAMES } from './list-entries.js';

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

const recordings = readRecordings().filter(({ calls }) => calls.some(({ entry }) => entry));
const engineWith = await compileEngine();

/** Whether the test of the recordings fails: a call is wrong, or a waived one is right. */
async function fails(mutant: typeof replay, recording: Recording, id: string): Promise<boolean> {
  const calls = recording.calls.filter(({ entry }) => entry === id);
  if (calls.length === 0) return false;
  const replays = await mutant({ ...recording, calls });
  return replays.some(({ misses }, i) => misses.length > 0 !== (calls[i]?.waiver !== undefined));
}

for (const list of LIST_NAMES.filter((name) => new RegExp(options.only).test(name))) {
  const entries = entriesOf(list);
  const survivors: string[] = [];
  for (const { key, id } of entries) {
    const mutant = engineWith({ ...LISTS, [list]: without(list, key) });
    const results = await Promise.all(recordings.map((recording) => fails(mutant, recording, id)));
    if (!results.includes(true)) survivors.push(key);
  }
  console.log(`${list}: ${entries.length - survivors.length} of ${entries.length} deletions fail the tests`);
  for (const key of survivors) console.log(`  not missed: ${key}`);
}
