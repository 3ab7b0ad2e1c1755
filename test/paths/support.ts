import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf, TrackedBehaviour } from '../../src/versions/behaviour.js';
import { NEWEST } from '../../src/versions/releases.js';

export const PROJECT = '/home/dev/project';

const NO_FILES = { read: () => undefined, list: () => [], kind: () => undefined, linkTarget: () => undefined };

/** The context of a call under a scenario's setup. `options` replace the setup's own once it is read. */
export function contextOf(scenario, { release = NEWEST, options = {}, ...rest } = {}) {
  const read = scenarioSetup({ name: 'test', surface: 'sdk', calls: [], ...scenario });
  const files = options.platform === 'win32' ? NO_FILES : read.files;
  const setup = { ...read, files, options: { ...read.options, ...options } };
  const policy = read.policy(behaviourOf(release), 'sdk');
  const behaviour = new TrackedBehaviour(behaviourOf(release));
  return { setup, policy, behaviour, mode: 'default', surface: 'sdk', cwd: setup.options.project, ...rest };
}

export const withRules = (permissions, more = {}) => ({ settings: { project: { permissions } }, ...more });
