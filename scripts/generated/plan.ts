import type { Call } from '../../src/model/call.js';
import type { RecordedCall, Scenario, ScenarioCall } from '../../src/real-releases/scenario/scenario.js';

export type PlannedCall = ScenarioCall & Pick<RecordedCall, 'entry'> & Pick<Call, 'active' | 'mode'>;

/** A scenario, and the releases to put it to. */
export interface Plan extends Scenario {
  readonly releases: readonly string[];
  readonly calls: readonly PlannedCall[];
}

export type PlannedSetup = Partial<Omit<Scenario, 'name' | 'calls'>>;

export const bash = (command: string): PlannedCall => ({ tool: 'Bash', input: { command } });

export const withRules = (permissions: object): PlannedSetup => ({ settings: { project: { permissions } } });

export const hookOn = (event: string, command: string, fields: object = {}): object => ({
  [event]: [{ hooks: [{ type: 'command', command, ...fields }] }],
});
