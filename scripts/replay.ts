// npm run replay: lists where the engine and the recordings disagree.
import { Command } from 'commander';
import { stepAt } from '../src/compare/timeline.js';
import { type Replay, replay, withWaivers } from '../src/real-releases/scenario/predict.js';
import { RECORDINGS_FOLDER, readRecordings } from '../src/real-releases/scenario/recordings.js';
import { positionOf } from '../src/versions/releases.js';
import { withConfirmation } from './catch-up/confirmed.js';
import { count, nameOf, writeRecording } from './support.js';

const program = new Command('npm run replay --')
  .argument('[folder]', 'the recordings', RECORDINGS_FOLDER)
  .option('--only <regex>', 'only the recordings so named', '')
  .option('--show <n>', 'the most lines to print', count, 60)
  .option('--waived', 'list the known gaps too')
  .option('--waive <reason>', 'mark the calls that the engine gets wrong as known gaps')
  .option('--drop-stale-waivers', 'take the waiver off each call that the engine now gets right')
  .parse();
const options = program.opts();
const [folder] = program.processedArgs;

function describeMiss({ evaluation, misses }: Replay): string | undefined {
  const [miss] = misses;
  if (!miss) return undefined;
  const { step, detail } = stepAt(evaluation.courses[0].timeline, positionOf(miss.release)).value;
  const more = misses.length > 1 ? ` and ${misses.length - 1} more to ${misses.at(-1)?.release}` : '';
  const why = detail ? `${step}: ${detail}` : step;
  return `on ${miss.release}${more}: really ${miss.observed}, said ${miss.predicted} (${why})`;
}

const read = () => readRecordings(folder, new RegExp(options.only));

if (options.waive || options.dropStaleWaivers)
  for (const recording of read()) {
    if (!options.waive && !recording.calls.some(({ waiver }) => waiver)) continue;
    const updated = await withWaivers(recording, options.waive);
    if (updated.calls.some(({ waiver }, i) => waiver !== recording.calls[i]?.waiver)) writeRecording(updated, folder);
  }

const tally = { right: 0, wrong: 0, waived: 0, stale: 0 };
let shown = 0;
for (const recording of withConfirmation(read())) {
  const misses = (await replay(recording)).map(describeMiss);
  for (const [i, call] of recording.calls.entries()) {
    const [ifWrong, ifRight] = call.waiver ? (['waived', 'stale'] as const) : (['wrong', 'right'] as const);
    const state = misses[i] ? ifWrong : ifRight;
    tally[state]++;
    if (state === 'right' || (state === 'waived' && !options.waived) || shown++ >= options.show) continue;
    const waiver = call.waiver ? ` [waived: ${call.waiver}]` : '';
    console.log(`${recording.name}: ${nameOf(call).slice(0, 200)} ${misses[i] ?? 'is right now'}${waiver}`);
  }
}
const { right, wrong, waived, stale } = tally;
const total = right + wrong + waived + stale;
console.log(
  `${right + stale}/${total} calls right on every recorded release; ${waived} waived, ${stale} stale waivers`,
);
process.exitCode = wrong + stale > 0 ? 1 : 0;
