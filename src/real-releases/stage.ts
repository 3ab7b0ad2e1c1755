import type { Setup } from '../setup/types.js';
import type { Stage } from './types.js';

export const LIMIT_MS = 60_000;
const PATIENCE_MS = 400;

/** What a stage takes from its setup, whether that is a scenario's or the user's. */
export const stageOf = ({
  options,
  documents,
  hooks,
  agents,
}: Setup): Pick<Stage, 'project' | 'home' | 'agents' | 'backgroundAgents' | 'configuration' | 'patienceMs'> => ({
  project: options.project,
  home: options.home,
  agents: [...agents.keys()],
  backgroundAgents: [...agents.values()].flatMap(({ name, background }) => (background ? name : [])),
  configuration: [
    ...documents.map(({ file }) => file),
    ...hooks.flatMap(({ scripts }) => scripts.map(({ path }) => path)),
  ],
  patienceMs: hooks.some(({ event }) => event === 'PermissionRequest') ? PATIENCE_MS : 0,
});
