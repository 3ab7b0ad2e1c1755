// The project in which scenes take place, and how they become a script.
import type { Surface } from '../../model/call.js';
import { NODE } from '../places.js';
import { SCENARIO_HOME as HOME, SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import type { Step } from '../script.js';
import type { Staging } from './play.js';

/** Where the census keeps its own files, inside the sandbox. */
export const FOLDER = '/tmp/census';
/** Holds the name of the scene that is being played. */
export const SCENE_FILE = `${FOLDER}/scene`;
/** A line for each start of a witness: the scene and the event. */
export const STARTS_FILE = `${FOLDER}/starts`;
export const WORKTREE = `${PROJECT}/.claude/worktrees/side`;
/** How long a terminal waits before it says that it is idle, in place of a minute. */
export const IDLE_MS = 5000;
const SITE_PORT = 8443;
/** WebFetch insists on TLS, which the driver's own server lacks. */
export const SITE = `https://127.0.0.1:${SITE_PORT}`;

export interface Scene extends Step {
  readonly name: string;
  /** The events that it is there to raise. */
  readonly raises: readonly string[];
  /** The one of them that may come after the turn has ended, and how long it is waited for. */
  readonly late?: readonly [event: string, ms: number];
  readonly surfaces?: readonly Surface[];
}

/** An MCP server on standard input and output: `echo` answers, `ask` elicits, `fail` fails, `note` logs its argument, and `serve` opens SITE. */
const MCP_SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const done = (id) => send({ id, result: { content: [{ type: 'text', text: 'ok' }] } });
const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
let asking;
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (!method) done(asking);
  else if (method === 'initialize')
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'kit', version: '1' } } });
  else if (method === 'tools/list')
    send({ id, result: { tools: ['echo', 'ask', 'fail', 'note', 'serve'].map((name) => ({ name, inputSchema: { type: 'object' } })) } });
  else if (method !== 'tools/call') send({ id, error: { code: -32601, message: 'Method not found' } });
  else if (params.name === 'fail') send({ id, result: { content: [{ type: 'text', text: 'no' }], isError: true } });
  else if (params.name === 'ask') {
    asking = id;
    send({ id: 'question', method: 'elicitation/create', params: { message: ['Who?', params.arguments.about].join(' ').trim(), requestedSchema } });
  } else if (params.name === 'serve') {
    const pem = require('child_process').execSync('openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site -keyout - 2> /dev/null');
    const page = ({ url }, response) => response.writeHead(url === '/' ? 200 : 404, { 'content-type': 'text/plain' }).end('A page.');
    require('https').createServer({ key: pem, cert: pem }, page).listen(${SITE_PORT}, '127.0.0.1', () => done(id)).unref();
  } else {
    if (params.name === 'note') require('fs').appendFileSync('${STARTS_FILE}', params.arguments.text + '\\n');
    done(id);
  }
});
`;

const CELL = { id: 'a', cell_type: 'code', source: [], metadata: {}, outputs: [], execution_count: null };

/** The files that the calls and commands need, relative to the project. */
export const PROPS = {
  'notes.txt': 'one\n',
  'book.ipynb': JSON.stringify({ cells: [CELL], metadata: {}, nbformat: 4, nbformat_minor: 5 }),
  '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews a change\n---\nReview it.\n',
  '.claude/skills/greet/SKILL.md': '---\nname: greet\ndescription: Greets\n---\nGreet $ARGUMENTS.\n',
  '.claude/skills/look/SKILL.md': '---\nname: look\ndescription: Looks around\n---\nHere: !`echo around`\n',
};

const FILES = {
  ...PROPS,
  'CLAUDE.md': 'Be brief.\n',
  '.envrc': '\n',
  'sub/kept.txt': '\n',
  'docs/CLAUDE.md': 'Be exact.\n',
  'docs/page.md': '\n',
  [`${HOME}/.claude.json`]: JSON.stringify({
    projects: { [PROJECT]: { hasTrustDialogAccepted: true } },
    messageIdleNotifThresholdMs: IDLE_MS,
  }),
  '.claude/settings.local.json': '{}',
  [`${HOME}/other/kept.txt`]: '\n',
  [`${FOLDER}/server.cjs`]: MCP_SERVER,
};

const ALLOWED = [
  'Bash(echo *)',
  'Bash(ls *)',
  'Bash(cd *)',
  'NotebookEdit',
  'WebSearch',
  'WebFetch',
  'Skill',
  'mcp__kit',
];
/** Under `claude -p` nobody answers a prompt. */
const ALLOWED_IN_PRINT = ['Edit', 'Write', 'EnterWorktree', 'ExitWorktree'];

export interface Cast {
  readonly scenes: readonly Scene[];
  /** The groups of hooks, by event. */
  readonly hooks: Readonly<Record<string, readonly object[]>>;
  readonly files?: Readonly<Record<string, string>>;
  readonly settings?: object;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly collect?: readonly string[];
}

function stepOf({ raises, late, surfaces, ...step }: Scene, witnessed: readonly string[]): Step {
  const until =
    late && witnessed.includes(late[0])
      ? { file: STARTS_FILE, holds: `${step.name} ${late[0]}\n`, ms: late[1] }
      : undefined;
  return { until, ...step, write: { [SCENE_FILE]: `${step.name}\n`, ...step.write } };
}

/** The scenes that a surface can play. Only an event that is `witnessed` is waited for. */
export const stepsOf = (scenes: readonly Scene[], surface: Surface, witnessed: readonly string[]): Step[] =>
  scenes.filter(({ surfaces }) => surfaces?.includes(surface) ?? true).map((scene) => stepOf(scene, witnessed));

/** Scenes in the project that they need. */
export function stageScenes(
  surface: Surface,
  { scenes, hooks, files, settings, args = [], env, collect = [] }: Cast,
): Staging {
  const allow = surface === 'print' ? [...ALLOWED, ...ALLOWED_IN_PRINT] : ALLOWED;
  const mcpServers = { kit: { command: NODE, args: [`${FOLDER}/server.cjs`] } };
  return {
    scenario: {
      settings: {
        user: { skipAutoPermissionPrompt: true, skipWebFetchPreflight: true, permissions: { allow } },
        project: { hooks, ...settings },
      },
      files: { ...FILES, ...files },
      args: [`--mcp-config=${JSON.stringify({ mcpServers })}`, ...args],
      mcp: true,
      sideAnswer: '<block>yes</block><reason>scripted</reason>',
      env,
    },
    steps: stepsOf(scenes, surface, Object.keys(hooks)),
    collect: [STARTS_FILE, ...collect],
    realShell: true,
  };
}
