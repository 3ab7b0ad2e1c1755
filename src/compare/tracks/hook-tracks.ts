// The three questions about each hook: does it start, what does it get, and what becomes of its answer.
import type { Comparison } from '../comparison.js';
import { inRounds } from '../evaluate.js';
import { answerLosses } from './hook-answer.js';
import { inputLosses } from './hook-input.js';
import { hookStartTracks, mayStart } from './hook-starts.js';
import { contextOnFrom, programsOf } from './hook-subjects.js';
import type { Track } from './track.js';

const worthKnowing = (track: Track): Track => ({
  ...track,
  weigh(before, after) {
    const weight = track.weigh(before, after);
    return weight && { ...weight, level: 'worth-knowing' };
  },
});

export async function hookTracks(comparison: Comparison, toolsUsed: readonly string[]): Promise<Track[]> {
  const started = programsOf(comparison).filter(({ hook }) => mayStart(hook, contextOnFrom(comparison)));
  const losses = started.flatMap((program) => [
    ...inputLosses(comparison, program),
    ...answerLosses(comparison, program),
  ]);
  const settled = await inRounds(comparison.hooks, losses, (loss) => {
    const reliance = loss.reliance();
    if (reliance === undefined) return undefined;
    if (!reliance) return [];
    return [reliance === 'slightly' ? worthKnowing(loss.track(reliance)) : loss.track(reliance)];
  });
  return [...hookStartTracks(comparison, toolsUsed), ...settled.flat()];
}
