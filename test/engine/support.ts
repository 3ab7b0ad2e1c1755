import { decide } from '../../src/engine/decide.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { NEWEST } from '../../src/versions/releases.js';

export const PROJECT = '/home/dev/project';

export const bash = (command, more = {}) => ({ tool: 'Bash', input: { command, ...more } });
export const read = (file) => ({ tool: 'Read', input: { file_path: `${PROJECT}/${file}` } });
export const write = (file) => ({ tool: 'Write', input: { file_path: `${PROJECT}/${file}`, content: 'x' } });

export const exits = (code, stdout = '', stderr = '') => ({
  kind: 'exited',
  code,
  stdout: typeof stdout === 'string' ? stdout : JSON.stringify(stdout),
  stderr,
});
export const specific = (fields, hookEventName = 'PreToolUse') => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
export const answers = (permissionDecision, more = {}) => exits(0, specific({ permissionDecision, ...more }));

/** Settings' `hooks` with one group. A string is a command. */
export const hooksOn = (event, matcher, ...handlers) => ({
  [event]: [
    {
      matcher,
      hooks: handlers.map((handler) => ({
        type: 'command',
        ...(typeof handler === 'string' ? { command: handler } : handler),
      })),
    },
  ],
});

/** The decision on a call. `results` is one hook result, or a function of the launch. */
export function decideWith(settings, call, { release = NEWEST, results = exits(0), files } = {}) {
  const setup = scenarioSetup({ name: 'test', surface: 'sdk', calls: [], settings, files });
  const placed = { surface: 'interactive', mode: 'default', ...call };
  return decide(setup, placed, behaviourOf(release), typeof results === 'function' ? results : () => results);
}
