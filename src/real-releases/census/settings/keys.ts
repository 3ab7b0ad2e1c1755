// Whether the settings and variables with a visible effect have it, from each scope.
import type { SeenStep } from '../../script.js';
import { SUBTASK } from '../../script.js';
import type { Facts, Play } from '../play.js';
import { OUT, SETTINGS_SCOPES, type SettingsScope, textIn } from './scopes.js';

/** What a session showed. */
interface Seen {
  /** The first request of the main conversation, with its headers, as JSON. */
  readonly request: string;
  readonly subagentModel: string;
  readonly bashResult: string;
  readonly steps: readonly SeenStep[];
}

type Probe = readonly [key: string, value: unknown, shows: (seen: Seen) => boolean];

const asks =
  (pattern: RegExp) =>
  (seen: Seen): boolean =>
    pattern.test(seen.request);
const lacks =
  (pattern: RegExp) =>
  (seen: Seen): boolean =>
    !pattern.test(seen.request);

const PROBES: readonly Probe[] = [
  ['model', 'claude-opus-4-6', asks(/"model":"claude-opus-4-6/)],
  ['effortLevel', 'low', asks(/"effort":"low"/)],
  ['alwaysThinkingEnabled', false, lacks(/"thinking":\{"(type":"(enabled|adaptive)|budget)/)],
  ['language', 'Ownish', asks(/Ownish/)],
  ['outputStyle', 'own', asks(/OWN-STYLE/)],
  ['attribution', { commit: 'OWN-COMMIT', pr: 'OWN-PULL' }, asks(/OWN-COMMIT/)],
  ['autoMemoryDirectory', '~/own-memory', asks(/own-memory/)],
  ['claudeMdExcludes', ['**/rules/left-out.md'], lacks(/LEFT-OUT-RULE/)],
  ['apiKeyHelper', 'echo own-key', asks(/own-key/)],
  ['env.ANTHROPIC_CUSTOM_HEADERS', 'X-Own: own-header', asks(/own-header/)],
  ['env.ANTHROPIC_BETAS', 'own-beta', asks(/own-beta/)],
  ['env.CLAUDE_CODE_EXTRA_BODY', '{"own":"own-body"}', asks(/own-body/)],
  ['env.CLAUDE_CODE_MAX_OUTPUT_TOKENS', '4321', asks(/"max_tokens":4321/)],
  ['env.DISABLE_PROMPT_CACHING', '1', lacks(/"cache_control"/)],
  ['env.BASH_DEFAULT_TIMEOUT_MS', '123000', asks(/123000/)],
  ['env.BASH_MAX_TIMEOUT_MS', '987000', asks(/987000/)],
  ['env.BASH_MAX_OUTPUT_LENGTH', '1000', ({ bashResult }) => !bashResult.includes('\n1500\n')],
  ['env.CLAUDE_CODE_SUBAGENT_MODEL', 'claude-haiku-4-5', ({ subagentModel }) => subagentModel.includes('haiku')],
  [
    'env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR',
    '1',
    ({ steps }) => textIn(steps, 'pwd').trim().endsWith('/project'),
  ],
];

const FILES = {
  '.claude/output-styles/own.md': '---\nname: own\ndescription: Own\nkeep-coding-instructions: true\n---\nOWN-STYLE\n',
  '.claude/rules/left-out.md': 'LEFT-OUT-RULE\n',
  'sub/.keep': '',
  [`${OUT}/.keep`]: '',
};

function settingsOf(probes: readonly Probe[]): object {
  const entries = (isVariable: boolean): (readonly [string, unknown])[] =>
    probes.flatMap(([key, value]) =>
      key.startsWith('env.') === isVariable ? [[key.replace('env.', ''), value] as const] : [],
    );
  return { ...Object.fromEntries(entries(false)), env: Object.fromEntries(entries(true)) };
}

function factsOf(scope: SettingsScope, steps: readonly SeenStep[]): Facts {
  const requests = steps.flatMap((step) => step.requests);
  const { body, headers } = requests.find(({ from }) => from === 'main') ?? {};
  const seen: Seen = {
    request: JSON.stringify([body, headers]),
    subagentModel: requests.find(({ from }) => from === 'subagent')?.model ?? '',
    bashResult: steps[0]?.calls.long?.result?.text ?? '',
    steps,
  };
  return { [`setting:${scope}`]: Object.fromEntries(PROBES.map(([key, , shows]) => [key, shows(seen)])) };
}

const playOf = (scope: SettingsScope): Play => ({
  name: `settings-keys-${scope}`,
  surfaces: ['sdk'],
  stage: () => ({
    scenario: { mode: 'default', model: '', files: FILES, settings: { [scope]: settingsOf(PROBES) } },
    steps: [
      {
        say: 'hello',
        model: [
          { id: 'long', tool: 'Bash', input: { command: 'cd sub && seq 3000' } },
          { id: 'where', tool: 'Bash', input: { command: `pwd > ${OUT}/pwd` } },
          { tool: 'Agent', input: { description: 'Look', prompt: SUBTASK, subagent_type: 'general-purpose' } },
        ],
        quit: true,
      },
    ],
    collect: [OUT],
    realShell: true,
    bodies: true,
  }),
  read: (steps) => factsOf(scope, steps),
});

export const KEY_PLAYS: readonly Play[] = SETTINGS_SCOPES.map(playOf);
