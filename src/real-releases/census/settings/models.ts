// What a release makes of the name of a model: which model it asks, with what effort, and with which betas.
import { type SeenRequest, type SeenStep, type Step, SUBTASK } from '../../script.js';
import type { Facts, Value } from '../play.js';
import { inScope, type SettingsPlay } from './scopes.js';

/** `default` comes first: it is the session that has no model set. */
const ALIASES = ['default', 'opus', 'sonnet', 'haiku', 'fable', 'best', 'opusplan'];
const PINNED = ['opus-4-1', 'opus-4-5', 'opus-4-6', 'sonnet-4-5', 'sonnet-4-6'].map((name) => `claude-${name}`);

const SUBAGENT = { description: 'Look', prompt: SUBTASK, subagent_type: 'own', run_in_background: false };

const STEPS: readonly Step[] = [
  { name: 'default', say: 'hello', model: [{ tool: 'Agent', input: SUBAGENT }] },
  ...[...ALIASES.slice(1), ...PINNED].map((model) => ({
    name: model,
    control: { subtype: 'set_model', model },
    say: 'hello',
  })),
  { quit: true },
];

const SETTINGS = {
  effortLevel: 'low',
  env: { CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1', CLAUDE_CODE_SUBAGENT_MODEL: 'claude-sonnet-4-5' },
};

const effortOf = ({ body }: SeenRequest): string =>
  (body as { output_config?: { effort?: string } }).output_config?.effort ?? 'none';

/** Once one model has been sent this beta, the session sends it to every other. */
const CLINGING = /^fallback-credit/;

const betasOf = ({ headers }: SeenRequest): string =>
  String(headers?.['anthropic-beta'])
    .split(',')
    .filter((beta) => !CLINGING.test(beta))
    .sort()
    .join();

function factsOf(scope: string, steps: readonly SeenStep[]): Facts {
  const asked = steps.flatMap(({ name = '', requests }) => {
    const request = requests.find(({ from }) => from === 'main');
    return request ? [[name, request] as const] : [];
  });
  const byName = (factOf: (request: SeenRequest) => Value): Record<string, Value> =>
    Object.fromEntries(asked.map(([name, request]) => [name, factOf(request)]));
  const efforts = { [`setting:effort-${scope}`]: byName(effortOf) };
  if (scope !== 'user') return efforts;
  const subagent = steps[0]?.requests.find(({ from }) => from === 'subagent');
  return {
    ...efforts,
    'setting:model': byName(({ model }) => model),
    'setting:betas': byName(betasOf),
    'setting:subagent': { 'overrides-agents': !!subagent?.model.includes('sonnet-4-5') },
  };
}

/** The user's `effortLevel` is read otherwise than that of any other scope. */
export const MODEL_PLAYS: readonly SettingsPlay[] = (['user', 'project'] as const).map((scope) => ({
  name: `settings-models-${scope}`,
  surfaces: ['sdk'],
  tries: { [`setting:effort-${scope}`]: Object.fromEntries([...ALIASES, ...PINNED].map((name) => [name, true])) },
  stage: () => ({
    scenario: inScope(scope, SETTINGS, {
      mode: 'default',
      model: '',
      files: { '.claude/agents/own.md': '---\nname: own\ndescription: Own\nmodel: claude-opus-4-6\n---\nOwn\n' },
    }),
    steps: STEPS,
    bodies: true,
  }),
  read: (steps) => factsOf(scope, steps),
}));
