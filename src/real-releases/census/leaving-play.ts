// Whether a hook that is still at work when the session ends gets to finish.
import type { Play } from './play.js';
import * as scene from './scenes.js';
import { STARTS_FILE, stageScenes } from './staging.js';
import { startsIn } from './witness.js';

/** No fixed time would do: on a busy machine, a release takes long to leave. */
const OUTLASTS_RELEASE = 'for _ in $(seq 40); do kill -0 $PPID 2> /dev/null || break; sleep 0.5; done; sleep 2';
const OUTLASTS_DEFAULT_TIMEOUT = 'sleep 8';

const WORKERS = [
  ['SessionEnd', 'async', OUTLASTS_RELEASE, { async: true }],
  ['SessionEnd', 'timeout', OUTLASTS_DEFAULT_TIMEOUT, { timeout: 30 }],
  ['Stop', 'async', OUTLASTS_RELEASE, { async: true }],
] as const;

function settingsFor([event, form, work, fields]: (typeof WORKERS)[number]): string {
  const command = `cat > /dev/null; ${work}; echo ${event} ${form} >> ${STARTS_FILE}`;
  return JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command, ...fields }] }] } });
}

export const LEAVING_PLAY: Play = {
  name: 'leaving',
  events: WORKERS.map(([event]) => event),
  surfaces: ['sdk', 'interactive', 'print'],
  stage: (surface) =>
    stageScenes(surface, {
      // A session each, since the wait for one hook would give the others time.
      scenes: [
        ...WORKERS.map((worker) => ({
          name: 'work',
          restart: scene.inMode('default', '--settings', settingsFor(worker)),
          say: 'hello',
          quit: true as const,
          raises: [],
        })),
        { name: 'wait', until: { file: STARTS_FILE, holds: 'Stop async', ms: scene.SOON_MS }, raises: [] },
      ],
      hooks: {},
    }),
  read(steps) {
    const facts: Record<string, Record<string, boolean>> = {};
    for (const [event, form] of WORKERS)
      facts[event] = { ...facts[event], [`finishes.${form}`]: startsIn(steps).includes(`${event} ${form}`) };
    return facts;
  },
};
