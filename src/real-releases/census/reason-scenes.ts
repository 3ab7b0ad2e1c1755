// The steps that raise an event for a less common reason: what its matchers select.
import { SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import {
  AUTO_COMPACT,
  ELICIT,
  FILL_CONTEXT,
  INTERRUPTION,
  inMode,
  SKILL_SHELL,
  SOON_MS,
  START,
  UNANSWERED_MS,
} from './scenes.js';
import { IDLE_MS, type Scene } from './staging.js';

const SESSION = '11111111-1111-4111-8111-111111111111';

const API_ERRORS = [
  ['too-long', 400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'],
  ['bad-request', 400, 'invalid_request_error', 'scripted'],
  ['no-credit', 400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.'],
  ['bad-key', 401, 'authentication_error', 'invalid x-api-key'],
  ['no-model', 404, 'not_found_error', 'model: claude-sonnet-4-6'],
  ['server-error', 500, 'api_error', 'Internal server error'],
  ['overloaded', 529, 'overloaded_error', 'Overloaded'],
] as const;

export const FAILURES: readonly Scene[] = API_ERRORS.map(([name, status, type, message]) => ({
  name,
  say: 'try again',
  model: [{ status, error: { type, message } }],
  raises: ['StopFailure'],
  late: ['StopFailure', 2000],
}));

const inTerminal = (scene: Scene): Scene => ({ ...scene, surfaces: ['interactive'] });

export const REASONS: readonly Scene[] = [
  // On a busy machine, the terminal is idle before the turn is seen to end.
  { ...START, restart: inMode('default', '--session-id', SESSION), raises: ['Notification'] },
  inTerminal({ name: 'idle_prompt', raises: ['Notification'], late: ['Notification', IDLE_MS + SOON_MS] }),
  {
    name: 'nested',
    say: 'read the page',
    model: [{ tool: 'Read', input: { file_path: `${PROJECT}/docs/page.md` } }],
    raises: ['InstructionsLoaded'],
    late: ['InstructionsLoaded', 2000],
  },
  {
    ...ELICIT,
    name: 'elicitation_response',
    model: [{ tool: 'mcp__kit__ask', input: {}, patienceMs: UNANSWERED_MS }],
    raises: ['Notification'],
    late: ['Notification', 0],
  },
  SKILL_SHELL,
  INTERRUPTION,
  FILL_CONTEXT,
  AUTO_COMPACT,
  inTerminal({ name: 'leave', say: '/clear', raises: [] }),
  inTerminal({ name: 'switch', say: `/resume ${SESSION}`, raises: ['SessionEnd', 'SessionStart'] }),
  inTerminal({ name: 'logout', quit: '/logout', raises: ['SessionEnd'] }),
];
