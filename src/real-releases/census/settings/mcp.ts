// What the variables in an MCP server's configuration expand to.
import { type Post, SERVER, type SeenStep } from '../../script.js';
import type { Facts, Play } from '../play.js';
import CREDENTIALS from './credential-names.json' with { type: 'json' };
import { OUT, textIn } from './scopes.js';

/** Set in the release's environment, each to its own name in lower case. */
const SET = [
  ...[
    'OWN_TOKEN',
    'GITHUB_TOKEN',
    'GH_TOKEN',
    'GITHUB_PERSONAL_ACCESS_TOKEN',
    'GITLAB_TOKEN',
    'NPM_TOKEN',
    'OPENAI_API_KEY',
  ],
  ...[
    'ANTHROPIC_AUTH_TOKEN',
    'ANTHROPIC_FOUNDRY_API_KEY',
    'AWS_ACCESS_KEY_ID',
    'AWS_SECRET_ACCESS_KEY',
    'AWS_SESSION_TOKEN',
  ],
  ...[
    'AWS_BEARER_TOKEN_BEDROCK',
    'AZURE_CLIENT_SECRET',
    'GOOGLE_APPLICATION_CREDENTIALS',
    'ACTIONS_RUNTIME_TOKEN',
    'DATABASE_URL',
  ],
];
const FORMS = [
  ...[...SET, 'ANTHROPIC_API_KEY', 'FROM_SETTINGS', 'CLAUDE_PROJECT_DIR', 'HOME', 'UNSET'].map((name) => `\${${name}}`),
  ...['${UNSET:-default}', '${EMPTY:-default}', '${CLAUDE_PROJECT_DIR:-default}', '$OWN_TOKEN'],
];

/** Tried on remote servers alone, in batches that fit a request's head. */
const BATCH = 50;
const BATCHES = Array.from({ length: Math.ceil(CREDENTIALS.length / BATCH) }, (_, i) =>
  CREDENTIALS.slice(i * BATCH, (i + 1) * BATCH).map((name) => `\${${name}}`),
);
const REMOTE = Object.entries({
  remote: FORMS,
  ...Object.fromEntries(BATCHES.map((forms, i) => [`batch${i}`, forms])),
});

function expansionOf(form: string, value: string | undefined): string {
  if (value === undefined) return 'not started';
  if (value === `<${form}>`) return 'as written';
  return { '<>': 'empty', '<default>': 'default' }[value] ?? 'its value';
}

const byForm = (forms: readonly string[], valueAt: (index: number) => unknown): Record<string, string> =>
  Object.fromEntries(forms.map((form, i) => [form, expansionOf(form, valueAt(i) as string | undefined)]));

function factsOf(steps: readonly SeenStep[]): Facts {
  const args = textIn(steps, 'args').split('\n');
  const variables = textIn(steps, 'env');
  const postTo = (server: string): Post | undefined =>
    steps.flatMap(({ posts }) => posts).find(({ path }) => path.startsWith(`/mcp/${server}`));
  const header = (server: string, i: number): unknown => postTo(server)?.headers[`x-form-${i}`];
  const query = (server: string, i: number): unknown =>
    new URL(postTo(server)?.path ?? '', 'http://localhost').searchParams.get(String(i)) ?? undefined;
  const ofRemote = (valueAt: typeof header): Record<string, string> =>
    Object.assign({}, ...REMOTE.map(([server, forms]) => byForm(forms, (i) => valueAt(server, i))));
  return {
    'mcp:args': byForm(FORMS, (i) => args[i] || undefined),
    'mcp:env': byForm(FORMS, (i) => new RegExp(`^FORM_${i}=(.*)`, 'm').exec(variables)?.[1]),
    'mcp:headers': ofRemote(header),
    'mcp:url': ofRemote(query),
    'mcp:headers-of-user': ofRemote((server, i) => header(`own-${server}`, i)),
  };
}

const numbered = (prefix: string, forms: readonly string[]): Record<string, string> =>
  Object.fromEntries(forms.map((form, i) => [prefix + i, `<${form}>`]));

const remote = (name: string, forms: readonly string[]): object => ({
  type: 'http',
  url: `${SERVER}/mcp/${name}?${forms.map((form, i) => `${i}=<${form}>`).join('&')}`,
  headers: numbered('X-Form-', forms),
});

const mcpServers = {
  local: { command: '/tmp/server', args: FORMS.map((form) => `<${form}>`), env: numbered('FORM_', FORMS) },
  ...Object.fromEntries(REMOTE.map(([name, forms]) => [name, remote(name, forms)])),
};

const STATE = {
  projects: { '/home/dev/project': { hasTrustDialogAccepted: true } },
  mcpServers: Object.fromEntries(REMOTE.map(([name, forms]) => [`own-${name}`, remote(`own-${name}`, forms)])),
};

export const MCP_PLAY: Play = {
  name: 'settings-mcp',
  surfaces: ['sdk'],
  stage: () => ({
    scenario: {
      mode: 'default',
      mcp: true,
      env: { ...Object.fromEntries([...SET, ...CREDENTIALS].map((name) => [name, name.toLowerCase()])), EMPTY: '' },
      settings: { user: { enableAllProjectMcpServers: true, env: { FROM_SETTINGS: 'set' } } },
      files: {
        '.mcp.json': JSON.stringify({ mcpServers }),
        '/home/dev/.claude.json': JSON.stringify(STATE),
        '/tmp/server': `#!/bin/sh\nmkdir -p ${OUT}\nprintf '%s\\n' "$@" > ${OUT}/args\nenv > ${OUT}/env\n`,
      },
    },
    steps: [{ say: 'hello', until: { file: `${OUT}/env`, holds: 'FORM_', ms: 20_000 } }, { quit: true }],
    collect: [OUT],
  }),
  read: factsOf,
};
