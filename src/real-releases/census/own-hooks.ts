// Which of a user's own hooks a release starts, and on what input. A witness is started in the place of each.
import type { Surface } from '../../model/call.js';
import type { ReleaseCache } from '../releases/cache.js';
import { runScript, type World } from '../sandbox.js';
import { SCENARIO_HOME, SCENARIO_PROJECT } from '../scenario/scenario.js';
import { factsOf, occasionOf } from './input-plays.js';
import type { Facts } from './play.js';
import * as scene from './scenes.js';
import { FOLDER, PROPS, stepsOf } from './staging.js';
import { TESTIMONY, testimonyIn, WITNESS, WITNESS_FILES } from './witness.js';

/** A release hands this program each hook's command line, which the witness takes as one word. */
const PREFIX = `${FOLDER}/prefix`;
const PREFIX_SCRIPT = `#!/bin/sh\nexec ${WITNESS} "$(printf %s "$1" | od -An -v -tx1 | tr -d ' \\n')"\n`;
const SCENARIO_PLACES = new RegExp(`${SCENARIO_PROJECT}|${SCENARIO_HOME}`, 'g');

const SCENES = [
  scene.START,
  scene.EVERY_TOOL,
  scene.WEB,
  scene.TASKS,
  scene.SUBAGENT,
  scene.SKILL_COMMAND,
  scene.QUESTIONS,
  scene.COMPACT,
  scene.FILL_CONTEXT,
  scene.AUTO_COMPACT,
  ...scene.OTHER_STARTS,
];

/** One start of a hook. */
export interface HookStart {
  readonly event: string;
  /** The call or the scene. */
  readonly occasion: string;
  readonly command: string;
  readonly sent: Facts[string];
}

export interface OwnHooks {
  readonly starts: readonly HookStart[];
  /** The tools that the model was offered. */
  readonly tools: readonly string[];
  readonly failure?: string;
}

export async function observeOwnHooks(
  world: World,
  surface: Surface,
  release: string,
  cache: ReleaseCache,
): Promise<OwnHooks> {
  const { stage } = world;
  const place = (folder: string): string =>
    JSON.stringify(folder === SCENARIO_HOME ? stage.home : stage.project).slice(1, -1);
  const relocated = <T>(value: T): T => JSON.parse(JSON.stringify(value).replace(SCENARIO_PLACES, place));
  const props = Object.entries(PROPS).map(([file, text]) => [`${stage.project}/${file}`, text]);
  const files = { ...Object.fromEntries(props), ...stage.files, ...WITNESS_FILES, [PREFIX]: PREFIX_SCRIPT };
  const staged = { ...stage, files, env: { ...scene.COMPACTS_EARLY, ...stage.env, CLAUDE_CODE_SHELL_PREFIX: PREFIX } };
  const script = { steps: relocated(stepsOf(SCENES, surface, [])), collect: [TESTIMONY] };
  const { steps, failure } = await runScript({ ...world, stage: staged, mode: undefined }, await cache.get(release), {
    surface,
    script,
  });
  const starts = testimonyIn(steps).map((testimony) => ({
    event: String(testimony.input.hook_event_name),
    occasion: occasionOf(testimony),
    command: Buffer.from(testimony.event, 'hex').toString(),
    sent: factsOf(testimony, true),
    scene: testimony.scene,
  }));
  // What a scene is not there to raise may come in it or in the next, by chance.
  const isRaised = ({ event, scene }: (typeof starts)[number]): boolean =>
    SCENES.some(({ name, raises }) => name === scene && raises.includes(event));
  return {
    starts: starts.filter(isRaised),
    tools: steps.flatMap(({ requests }) => requests.flatMap(({ tools }) => tools)),
    failure,
  };
}
