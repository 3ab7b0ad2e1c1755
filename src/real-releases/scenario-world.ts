import { posix } from 'node:path';
import type { Bubblewrap } from '../hook-runner/sandbox/bubblewrap.js';
import { showSystem } from '../hook-runner/view/toolchains.js';
import { View } from '../hook-runner/view/view.js';
import { stateFile } from '../setup/locations.js';
import type { SetupOptions } from '../setup/types.js';
import { requireSandbox, type World, withSocketsFor } from './sandbox.js';
import { scenarioFiles, scenarioTexts } from './scenario/files.js';
import { SCENARIO_HOME, SCENARIO_PROJECT, type Scenario } from './scenario/scenario.js';
import { scenarioSetup } from './scenario/setup.js';
import { LIMIT_MS, stageOf } from './stage.js';

/** Every scenario sees the same of this machine, so one self-test serves them all. */
let shared: Promise<Bubblewrap> | undefined;

function systemOnly(options: SetupOptions): Promise<Bubblewrap> {
  const view = new View(() => false);
  showSystem(view);
  for (const path of ['/tmp', `${SCENARIO_PROJECT}/.claude`, `${SCENARIO_HOME}/.claude`])
    view.add({ kind: 'empty-folder', path });
  return requireSandbox(view, { ...options, project: SCENARIO_PROJECT });
}

/** A scenario at the paths it is written for, with nothing of this machine but its programs. */
export async function scenarioWorld(scenario: Scenario): Promise<World> {
  const setup = scenarioSetup(scenario);
  const state = stateFile(setup.options);
  const links = Object.entries(scenario.links ?? {}).map(([link, to]) => [posix.resolve(SCENARIO_PROJECT, link), to]);
  shared ??= systemOnly(setup.options);
  return {
    mode: scenario.mode ?? undefined,
    bubblewrap: withSocketsFor(setup, await shared),
    env: { HOME: SCENARIO_HOME, PATH: '/usr/bin:/bin' },
    stage: {
      ...stageOf(setup),
      files: Object.fromEntries([...scenarioTexts(scenario)].filter(([file]) => file !== state)),
      links: Object.fromEntries(links),
      repository: SCENARIO_PROJECT,
      state: { file: state, value: JSON.parse(scenarioFiles(scenario).read(state) as string) },
      args: scenario.args ?? [],
      env: scenario.env ?? {},
      stubMcp: !scenario.mcp,
      model: scenario.model,
      sideAnswer: scenario.sideAnswer,
      ...(scenario.patience && { patienceMs: scenario.patience }),
      limitMs: LIMIT_MS + (scenario.limit ?? 0),
    },
  };
}
