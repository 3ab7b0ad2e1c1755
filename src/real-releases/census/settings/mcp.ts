// What the variables in an MCP server's configuration expand to.
import { type Post, SERVER, type SeenStep } from '../../script.js';
import type { Facts, Play } from '../play.js';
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

function expansionOf(form: string, value: string | undefined): string {
  if (value === undefined) return 'not started';
  if (value === `<${form}>`) return 'as written';
  return { '<>': 'empty', '<default>': 'default' }[value] ?? 'its value';
}

const byForm = (valueAt: (index: number) => string | undefined): Record<string, string> =>
  Object.fromEntries(FORMS.map((form, i) => [form, expansionOf(form, valueAt(i))]));

function factsOf(steps: readonly SeenStep[]): Facts {
  const args = textIn(steps, 'args').split('\n');
  const variables = textIn(steps, 'env');
  const postTo = (server: string): Post | undefined =>
    steps.flatMap(({ posts }) => posts).find(({ path }) => path.startsWith(`/mcp/${server}`));
  const query = new URL(postTo('remote')?.path ?? '', 'http://localhost').searchParams;
  return {
    'mcp:args': byForm((i) => args[i] || undefined),
    'mcp:env': byForm((i) => new RegExp(`^FORM_${i}=(.*)`, 'm').exec(variables)?.[1]),
    'mcp:headers': byForm((i) => postTo('remote')?.headers[`x-form-${i}`] as string | undefined),
    'mcp:url': byForm((i) => query.get(String(i)) ?? undefined),
    'mcp:headers-of-user': byForm((i) => postTo('own')?.headers[`x-form-${i}`] as string | undefined),
  };
}

const numbered = (prefix: string): Record<string, string> =>
  Object.fromEntries(FORMS.map((form, i) => [prefix + i, `<${form}>`]));

const mcpServers = {
  local: { command: '/tmp/server', args: FORMS.map((form) => `<${form}>`), env: numbered('FORM_') },
  remote: {
    type: 'http',
    url: `${SERVER}/mcp/remote?${FORMS.map((form, i) => `${i}=<${form}>`).join('&')}`,
    headers: numbered('X-Form-'),
  },
};

const STATE = {
  projects: { '/home/dev/project': { hasTrustDialogAccepted: true } },
  mcpServers: { own: { ...mcpServers.remote, url: `${SERVER}/mcp/own` } },
};

export const MCP_PLAY: Play = {
  name: 'settings-mcp',
  surfaces: ['sdk'],
  stage: () => ({
    scenario: {
      mode: 'default',
      mcp: true,
      env: { ...Object.fromEntries(SET.map((name) => [name, name.toLowerCase()])), EMPTY: '' },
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
