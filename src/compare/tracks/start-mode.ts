import type { Mode } from '../../model/call.js';
import type { Kind } from '../../model/report.js';
import { isToolHook } from '../../setup/hooks.js';
import { startMode } from '../../setup/start-mode.js';
import type { Comparison } from '../comparison.js';
import { type State, stateTimeline, type Track } from './track.js';

export const START_MODE = 'the mode a session starts in';

const LOOSEST_FIRST: readonly Mode[] = ['bypassPermissions', 'auto', 'acceptEdits', 'default', 'plan', 'dontAsk'];

function kindOf(before: string, after: string): Kind {
  if (LOOSEST_FIRST.indexOf(after as Mode) < LOOSEST_FIRST.indexOf(before as Mode)) return 'newly-allowed';
  return after === 'dontAsk' ? 'newly-blocked' : 'newly-prompts';
}

export function startModeTrack(comparison: Comparison): Track {
  const { surface, setup } = comparison;
  const isChosen = ({ label, by }: State): boolean =>
    label === setup.options.mode || (by?.kind === 'setting' && by.value === label);
  const hasGuards = setup.rules.length > 0 || setup.hooks.some(isToolHook);
  return {
    subject: START_MODE,
    timeline: stateTimeline(comparison, (side, behaviour) => {
      const { mode, by } = startMode(side, side.policy(behaviour, surface), surface, behaviour);
      return { label: mode, by };
    }),
    weigh: (before, after) => ({
      kind: kindOf(before.label, after.label),
      level: !isChosen(after) && (hasGuards || isChosen(before)) ? 'breaks' : 'worth-knowing',
    }),
  };
}
