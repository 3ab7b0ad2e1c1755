import { expect, it } from 'vitest';
import { generateCalls } from '../../src/calls/generate/index.js';
import { evaluateCalls } from '../../src/compare/evaluate.js';
import { rangeOf } from '../../src/compare/range.js';
import { replay, scenarioHooks } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';

const BATCH = 20;

const hasMoved = ({ observed }) => Object.keys(observed).length > 1;
const causesIn = (evaluation) => evaluation.courses[0].timeline.flatMap((step) => step.causes);

/** The causes of the recorded steps. No file says how a server marks a tool, or to which folder Claude has moved. */
async function recordedCauses(recording) {
  const calls = recording.calls.filter((call) => hasMoved(call) && !call.requiresUserInteraction && !call.cwd);
  const replays = await replay({ ...recording, calls });
  return new Set(replays.flatMap(({ evaluation }) => causesIn(evaluation)));
}

const recordings = readRecordings().filter(({ calls }) => calls.some(hasMoved));

it.concurrent.each(recordings.map((recording) => [recording.name, recording]))(
  'with no calls given, each cause recorded in %s is found',
  async (_, recording) => {
    const missing = await recordedCauses(recording);
    const setup = scenarioSetup(recording);
    const { surface, releases, during } = recording;
    // Only calls in the scenario's own mode and surface count: the others are reported for information.
    const calls = generateCalls(setup, [...missing])
      .filter((call) => !call.mode && !call.surface && call.during === during)
      .map((call) => ({ ...call, surface }));
    const range = rangeOf(releases[0], releases.at(-1));
    const hooks = scenarioHooks(recording);
    for (let i = 0; i < calls.length && missing.size > 0; i += BATCH)
      for (const evaluation of await evaluateCalls({ setup, range, hooks }, calls.slice(i, i + BATCH)))
        for (const cause of causesIn(evaluation)) missing.delete(cause);
    await hooks.close();
    expect(missing.size, `not found: ${[...missing].join(', ')}`).toBe(0);
  },
  120_000,
);
