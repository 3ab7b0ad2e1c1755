import { isInCensus } from '../../engine/hook-protocol/census.js';
import type { Setup } from '../../setup/types.js';
import { everListed } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import type { CheckedCall } from '../shifts.js';
import { fileTracks } from './files.js';
import { handlerFieldTracks } from './handler-fields.js';
import { hookTracks } from './hook-tracks.js';
import { settingTracks } from './setting-effects.js';
import { flagTracks } from './setting-flags.js';
import { mcpExpansionTracks } from './setting-mcp.js';
import { sandboxTracks } from './setting-sandbox.js';
import { startModeTrack } from './start-mode.js';
import type { Track } from './track.js';

/** The tracks that move in the range. `realCalls` are the user's own: given, or from history. */
export async function tracksOf(comparison: Comparison, realCalls: readonly CheckedCall[]): Promise<Track[]> {
  const toolsUsed = [...new Set(realCalls.map(({ tool }) => tool))];
  return [
    startModeTrack(comparison),
    ...fileTracks(comparison),
    ...handlerFieldTracks(comparison),
    ...settingTracks(comparison),
    ...mcpExpansionTracks(comparison),
    ...flagTracks(comparison),
    ...sandboxTracks(comparison, realCalls),
    ...(await hookTracks(comparison, toolsUsed)),
  ].filter(({ timeline }) => timeline.length > 1);
}

/** The events that the census does not raise. For their hooks only the start is compared. */
export const partlyComparedEvents = ({ hooks }: Setup): string[] => [
  ...new Set(
    hooks.flatMap(({ event }) => (everListed('hook-events').includes(event) && !isInCensus(event) ? event : [])),
  ),
];
