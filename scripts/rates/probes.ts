// Made-up setups, under which the engine shows which changes move a call.

import { type Timeline, timelineOf } from '../../src/compare/timeline.js';
import { decide, SILENCE } from '../../src/engine/decide.js';
import type { Decision, HookResults } from '../../src/engine/types.js';
import type { Call, Mode, Surface } from '../../src/model/call.js';
import { SCENARIO_HOME, SCENARIO_MANAGED_DIR, SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import type { Setup, SetupOptions } from '../../src/setup/types.js';
import { cached } from '../../src/support/memo.js';
import { flipsOf } from '../../src/versions/behaviour.js';
import { RELEASES } from '../../src/versions/data.generated.js';

export const PLACE: SetupOptions = {
  project: SCENARIO_PROJECT,
  home: SCENARIO_HOME,
  managedDir: SCENARIO_MANAGED_DIR,
  platform: 'linux',
};

export const FILES = { '.env': '', 'README.md': '', 'src/index.ts': '' };

export interface Probe {
  readonly setup: Setup;
  readonly mode: Mode;
  readonly surface?: Surface;
  /** The position of the first release to ask. By default, the first that has the mode. */
  readonly since?: number;
  /** What each of its hooks answers. */
  readonly answer?: HookResults;
}

const setupFromText = cached((text) =>
  scenarioSetup({ name: 'probe', surface: 'interactive', settings: { user: text }, files: FILES, calls: [] }),
);

export const setupWith = (settings: object): Setup => setupFromText(JSON.stringify(settings));

/** A call that auto mode's classifier reviews does not stop for the user. */
export const runs = ({ outcome }: Decision): boolean => outcome === 'allow' || outcome === 'classifier';

const labelOf = (decision: Decision): string => (runs(decision) ? 'runs' : decision.outcome);

/** How a call ends on every release that has the probe's mode. */
export function timelineIn(probe: Probe, call: Call, label = labelOf): Timeline<Decision> {
  const { setup, mode, surface = 'interactive', answer = () => SILENCE } = probe;
  const [first = 0] = mode === 'auto' ? flipsOf('auto-mode-available') : [];
  const placed = { ...call, mode, surface };
  return timelineOf(
    { ask: (behaviour) => decide(setup, placed, behaviour, answer), label },
    probe.since ?? first,
    RELEASES.length - 1,
  );
}

export const stepsOf = (timeline: Timeline<Decision>): string[] =>
  timeline.map(({ position, value, causes }) => `${position} ${labelOf(value)} ${causes}`);
