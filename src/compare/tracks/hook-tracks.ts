// The three questions about each hook: does it start, what does it get, and what becomes of its answer.
import type { Comparison } from '../comparison.js';
import { inRounds } from '../evaluate.js';
import { answerDoubts } from './hook-answer.js';
import { inputDoubts } from './hook-input.js';
import { hookStartTracks } from './hook-starts.js';
import { programsOf } from './hook-subjects.js';
import type { Track } from './track.js';

export async function hookTracks(comparison: Comparison, toolsUsed: readonly string[]): Promise<Track[]> {
  const doubts = programsOf(comparison).flatMap((program) => [
    ...inputDoubts(comparison, program),
    ...answerDoubts(comparison, program),
  ]);
  const settled = await inRounds(comparison.hooks, doubts, (doubt) => {
    const reliance = doubt.reliance();
    if (reliance === undefined) return undefined;
    return reliance ? [doubt.track(reliance)] : [];
  });
  return [...hookStartTracks(comparison, toolsUsed), ...settled.flat()];
}
