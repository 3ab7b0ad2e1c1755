// A play made of trials, in each of which one hook answers once.
import type { SeenStep } from '../script.js';
import { ANSWER_FILE, among, answering, SCRIPTS } from './answering.js';
import type { Play, Value } from './play.js';
import { COMPACTS_EARLY } from './scenes.js';
import { type Scene, stageScenes } from './staging.js';
import { startsIn } from './witness.js';

export type Moment = Omit<Scene, 'name' | 'raises'>;

export interface Trial {
  readonly event: string;
  /** The aspect under which the result is kept. */
  readonly aspect: string;
  readonly script: string;
  /** Gives the trial a hook of its own, with these fields. The others share their event's. */
  readonly handler?: object;
  readonly before?: readonly Moment[];
  readonly scene: Moment;
  readonly after?: readonly Moment[];
  /** `step` is the scene with what comes after it. `starts` is how often the event's hooks were started in the scene. */
  result(step: SeenStep, starts: number): Value;
}

const nameOf = ({ event, aspect }: Trial): string => `${event}.${aspect}`;
const ownHookOf = ({ handler, aspect }: Trial): string => (handler ? aspect : '');

function scenesOf(trial: Trial): Scene[] {
  const { event, script, before = [], scene, after = [] } = trial;
  const write = { ...scene.write, [`${SCRIPTS}/${event}${ownHookOf(trial)}`]: script };
  return [
    ...before.map((moment) => ({ ...moment, name: 'filler', raises: [] })),
    ...[{ ...scene, write }, ...after].map((moment) => ({ ...moment, name: nameOf(trial), raises: [event] })),
  ];
}

const hooksFor = (event: string, trials: readonly Trial[]): object[] => [
  answering(event),
  ...trials.flatMap((trial) =>
    trial.event === event && trial.handler ? { ...answering(event, ownHookOf(trial)), ...trial.handler } : [],
  ),
];

const joined = (steps: readonly SeenStep[]): SeenStep => ({
  ...(steps[0] as SeenStep),
  requests: steps.flatMap(({ requests }) => requests),
  screen: steps.flatMap(({ screen }) => screen),
  files: Object.assign({}, ...steps.map(({ files }) => files)),
});

export const trying = (
  name: string,
  trials: readonly Trial[],
  opening: readonly Scene[],
  surfaces: Play['surfaces'],
): Play => ({
  name,
  surfaces,
  events: trials.map(({ event }) => event),
  stage(surface, known) {
    const events = among(this.events ?? [], known);
    return stageScenes(surface, {
      scenes: [...opening, ...trials.filter(({ event }) => events.includes(event)).flatMap(scenesOf)],
      hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: hooksFor(event, trials) }]])),
      files: ANSWER_FILE,
      env: COMPACTS_EARLY,
    });
  },
  read(steps) {
    const facts: Record<string, Record<string, Value>> = {};
    for (const trial of trials) {
      const own = steps.filter(({ name }) => name === nameOf(trial));
      const starts = startsIn(steps).filter((line) => line === `${nameOf(trial)} ${trial.event}`).length;
      if (starts > 0) facts[trial.event] = { ...facts[trial.event], [trial.aspect]: trial.result(joined(own), starts) };
    }
    return facts;
  },
});
