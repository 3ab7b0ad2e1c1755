import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { NEWEST } from '../../src/versions/releases.js';

export const HOME = '/home/dev';
export const PROJECT = `${HOME}/project`;

export const setupOf = (scenario) => scenarioSetup({ name: 'test', surface: 'sdk', calls: [], ...scenario });

export const policyOf = (scenario, release = NEWEST, surface = 'sdk') =>
  setupOf(scenario).policy(behaviourOf(release), surface);

export const texts = (rules) => rules.map(({ text }) => text);

export const hookOn = (event, command = 'true', rest = {}) => ({
  [event]: [{ hooks: [{ type: 'command', command, ...rest }] }],
});
