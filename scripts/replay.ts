// npm run replay -- [FOLDER] [--only REGEX] [--show N]: lists where the engine and the recordings disagree.
import { parseArgs } from 'node:util';
import { spellCall } from '../src/calls/spelling.js';
import { stepAt } from '../src/compare/timeline.js';
import { replay } from '../src/real-releases/scenario/predict.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';
import { SCENARIO_HOME, SCENARIO_PROJECT } from '../src/real-releases/scenario/scenario.js';
import { positionOf } from '../src/versions/releases.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, show: { type: 'string', default: '60' } },
});

let calls = 0;
let wrong = 0;
for (const recording of readRecordings(positionals[0], new RegExp(values.only)))
  for (const { evaluation, misses } of await replay(recording)) {
    calls++;
    const [miss] = misses;
    if (!miss || wrong++ >= Number(values.show)) continue;
    const call = JSON.stringify(spellCall(evaluation.call, { project: SCENARIO_PROJECT, home: SCENARIO_HOME }));
    const { step, detail } = stepAt(evaluation.courses[0].timeline, positionOf(miss.release)).value;
    const more = misses.length > 1 ? ` and ${misses.length - 1} more to ${misses.at(-1)?.release}` : '';
    const why = detail ? `${step}: ${detail}` : step;
    console.log(
      `${recording.name}: ${call.slice(0, 200)} on ${miss.release}${more}: really ${miss.observed}, said ${miss.predicted} (${why})`,
    );
  }
console.log(`${calls - wrong}/${calls} calls right on every recorded release`);
process.exitCode = wrong > 0 ? 1 : 0;
