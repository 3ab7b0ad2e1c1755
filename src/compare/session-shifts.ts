// Changes that belong to no call: the mode a session starts in, and which hooks are loaded at all.
import type { Mode } from '../model/call.js';
import type { Kind } from '../model/report.js';
import { startMode } from '../setup/start-mode.js';
import type { Hook, Source } from '../setup/types.js';
import type { Comparison } from './comparison.js';
import { isSameHook, timelineUnder } from './evaluate.js';
import { lastingMoves, type Move, movesOf, sidesOf } from './moves.js';
import { entryAtFault, type Shift } from './shifts.js';
import type { Timeline } from './timeline.js';

export interface State {
  readonly label: string;
  readonly by?: Source;
}

/** A fact about the session, on every release in the range. */
export interface Track {
  readonly subject: string;
  readonly timeline: Timeline<State>;
  kind(before: string, after: string): Kind;
}

export const START_MODE = 'the mode a session starts in';

const LOOSEST_FIRST: readonly Mode[] = ['bypassPermissions', 'auto', 'acceptEdits', 'default', 'plan', 'dontAsk'];

const label = (state: State): string => state.label;

function startModeTrack(comparison: Comparison): Track {
  const { surface } = comparison;
  return {
    subject: START_MODE,
    timeline: timelineUnder<State>(comparison, (setup) => ({
      label,
      ask(behaviour) {
        const { mode, by } = startMode(setup, setup.policy(behaviour, surface), surface, behaviour);
        return { label: mode, by };
      },
    })),
    kind(before, after) {
      if (LOOSEST_FIRST.indexOf(after as Mode) < LOOSEST_FIRST.indexOf(before as Mode)) return 'newly-allowed';
      return after === 'dontAsk' ? 'newly-blocked' : 'newly-prompts';
    },
  };
}

function hookTrack(comparison: Comparison, hook: Hook): Track {
  return {
    subject: `this ${hook.event} hook`,
    timeline: timelineUnder<State>(comparison, (setup) => ({
      label,
      ask(behaviour) {
        const loaded = setup.policy(behaviour, comparison.surface).hooks.some((other) => isSameHook(other, hook));
        return { label: loaded ? 'loaded' : 'ignored', by: hook };
      },
    })),
    kind: (_, after) => (after === 'loaded' ? 'newly-active' : 'guard-lost'),
  };
}

export const sessionTracks = (comparison: Comparison): Track[] =>
  [startModeTrack(comparison), ...comparison.setup.hooks.map((hook) => hookTrack(comparison, hook))].filter(
    ({ timeline }) => timeline.length > 1,
  );

export const sourceOfMove = (comparison: Comparison, move: Move<State>): Source | undefined =>
  entryAtFault(comparison, move) ?? move.older.by ?? move.newer.by;

export function shiftsOfTrack(comparison: Comparison, { subject, timeline, kind }: Track): Shift[] {
  const [before = '', after = ''] = sidesOf(timeline, comparison.range).map(label);
  return lastingMoves(movesOf(timeline), label).map((move) => {
    const source = sourceOfMove(comparison, move);
    const { position, causes } = move;
    return { subject, cause: causes[0], position, kind: kind(before, after), before, after, source, own: !!source };
  });
}
