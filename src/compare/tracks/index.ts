import { TURN_ENDS } from '../../model/call.js';
import { isToolHook } from '../../setup/hooks.js';
import type { Setup } from '../../setup/types.js';
import type { Comparison } from '../comparison.js';
import type { CheckedCall } from '../shifts.js';
import { fileTracks } from './files.js';
import { hookStartTracks } from './hook-starts.js';
import { startModeTrack } from './start-mode.js';
import type { Track } from './track.js';

/** The tracks that move in the range. `realCalls` are the user's own: given, or from history. */
export async function tracksOf(comparison: Comparison, realCalls: readonly CheckedCall[]): Promise<Track[]> {
  const toolsUsed = [...new Set(realCalls.map(({ tool }) => tool))];
  return [startModeTrack(comparison), ...fileTracks(comparison), ...hookStartTracks(comparison, toolsUsed)].filter(
    ({ timeline }) => timeline.length > 1,
  );
}

/** The events for whose hooks only the start is compared, and not what they get or what becomes of their answer. */
export const partlyComparedEvents = ({ hooks }: Setup): string[] => [
  ...new Set(
    hooks.flatMap((hook) => (isToolHook(hook) || TURN_ENDS.some((event) => event === hook.event) ? [] : hook.event)),
  ),
];
