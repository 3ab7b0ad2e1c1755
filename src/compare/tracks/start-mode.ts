import type { Mode } from '../../model/call.js';
import type { Kind } from '../../model/report.js';
import { canBlock, isReadable } from '../../setup/hook-scripts.js';
import { isToolHook } from '../../setup/hooks.js';
import { startMode } from '../../setup/start-mode.js';
import type { Hook } from '../../setup/types.js';
import type { Comparison } from '../comparison.js';
import { type State, stateTimeline, type Track } from './track.js';

export const START_MODE = 'the mode a session starts in';

const LOOSEST_FIRST: readonly Mode[] = ['bypassPermissions', 'auto', 'acceptEdits', 'default', 'plan', 'dontAsk'];

function kindOf(before: string, after: string): Kind {
  if (LOOSEST_FIRST.indexOf(after as Mode) < LOOSEST_FIRST.indexOf(before as Mode)) return 'newly-allowed';
  return after === 'dontAsk' ? 'newly-blocked' : 'newly-prompts';
}

/** A script may hand its call to another program, so only a plain command line shows that a hook merely watches. */
const mayGuard = (hook: Hook): boolean =>
  isToolHook(hook) && (hook.scripts.length > 0 || canBlock(hook) || !isReadable(hook));

export function startModeTrack(comparison: Comparison): Track {
  const { surface, setup } = comparison;
  const isChosen = ({ label, by }: State): boolean =>
    label === setup.options.mode || (by?.kind === 'setting' && by.value === label);
  const hasGuards = setup.rules.length > 0 || setup.hooks.some(mayGuard);
  // A bypass that starts to be obeyed takes every prompt away, so it counts although it was asked for.
  const isWelcome = (state: State): boolean => isChosen(state) && !(hasGuards && state.label === 'bypassPermissions');
  return {
    subject: START_MODE,
    timeline: stateTimeline(comparison, (side, behaviour) => {
      const { mode, by } = startMode(side, side.policy(behaviour, surface), surface, behaviour);
      return { label: mode, by };
    }),
    weigh: (before, after) => ({
      kind: kindOf(before.label, after.label),
      level: !isWelcome(after) && (hasGuards || isChosen(before)) ? 'breaks' : 'worth-knowing',
    }),
  };
}
