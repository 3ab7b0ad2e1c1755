// The steps that raise each hook event, and the project in which they take place.
import type { Surface } from '../../model/call.js';
import { NODE } from '../places.js';
import { SCENARIO_HOME as HOME, SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import { FOUND, type ScriptedCall, type Step, SUBTASK } from '../script.js';
import type { Staging } from './play.js';

/** Where the census keeps its own files, inside the sandbox. */
export const FOLDER = '/tmp/census';
/** Holds the name of the scene that is being played. */
export const SCENE_FILE = `${FOLDER}/scene`;
/** A line for each start of a witness: the scene and the event. */
export const STARTS_FILE = `${FOLDER}/starts`;
export const WORKTREE = `${PROJECT}/.claude/worktrees/side`;

export interface Scene extends Step {
  readonly name: string;
  /** The events that it is there to raise. */
  readonly raises: readonly string[];
  /** The one of them that may come after the turn has ended, and how long it is waited for. */
  readonly late?: readonly [event: string, ms: number];
  readonly surfaces?: readonly Surface[];
}

export const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
const HEADLESS: readonly Surface[] = ['sdk', 'print'];
const SOON_MS = 8000;
/** A release notifies of a prompt that has been open for six seconds, which an older one may notice after twelve. */
const UNANSWERED_MS = 15_000;

export const inMode = (mode: string, ...flags: string[]): string[] => ['--permission-mode', mode, ...flags];
export const bash = (command: string, id?: string): ScriptedCall => ({ tool: 'Bash', input: { command }, id });
export const READ_MISSING: ScriptedCall = { tool: 'Read', input: { file_path: `${PROJECT}/none` }, id: 'Read-missing' };
const READ: ScriptedCall = { tool: 'Read', input: { file_path: `${PROJECT}/notes.txt` } };
export const NEW_TASK: ScriptedCall = { tool: 'TaskCreate', input: { subject: 'Tidy up', description: 'All of it' } };
export const finishTask = (taskId: string): ScriptedCall => ({
  tool: 'TaskUpdate',
  input: { taskId, status: 'completed' },
});
const delegate = (input: object, id?: string): ScriptedCall => ({
  tool: 'Agent',
  input: { description: 'Review', prompt: SUBTASK, subagent_type: 'reviewer', ...input },
  id,
});
const OPTIONS = ['Red', 'Blue'].map((label) => ({ label, description: label }));
const QUESTION = { question: 'Which colour?', header: 'Colour', options: OPTIONS, multiSelect: false };

export const START: Scene = {
  name: 'startup',
  restart: inMode('default'),
  say: 'hello',
  raises: ['SessionStart', 'InstructionsLoaded', 'UserPromptSubmit', 'MessageDisplay', 'Stop'],
  late: ['InstructionsLoaded', SOON_MS],
};

export const ONE_CALL: Scene = {
  name: 'call',
  say: 'make a file',
  model: [bash('touch made.txt'), READ_MISSING],
  raises: [...TOOL_EVENTS, 'PostToolBatch'],
};

export const EVERY_TOOL: Scene = {
  name: 'tools',
  say: 'use the tools',
  raises: TOOL_EVENTS,
  model: [
    bash('echo out; echo err >&2'),
    bash('echo out; ls none', 'Bash-failing'),
    bash('touch made.txt', 'Bash-prompting'),
    READ,
    READ_MISSING,
    { tool: 'Edit', input: { file_path: `${PROJECT}/notes.txt`, old_string: 'one', new_string: 'two' } },
    { tool: 'Write', input: { file_path: `${PROJECT}/new.ts`, content: 'export {};\n' } },
    { tool: 'Read', input: { file_path: `${PROJECT}/book.ipynb` }, id: 'Read-notebook' },
    { tool: 'NotebookEdit', input: { notebook_path: `${PROJECT}/book.ipynb`, cell_id: 'a', new_source: '1' } },
    { tool: 'Grep', input: { pattern: 'two', glob: 'notes.txt' } },
    { tool: 'Glob', input: { pattern: 'notes.*' } },
    { tool: 'WebSearch', input: { query: 'release notes' } },
    { tool: 'WebFetch', input: { url: 'https://example.invalid/', prompt: 'Summarise' } },
    { tool: 'TodoWrite', input: { todos: [{ content: 'Tidy up', status: 'pending', activeForm: 'Tidying' }] } },
    { tool: 'mcp__kit__echo', input: { text: 'hello' } },
    { tool: 'Skill', input: { skill: 'greet' } },
  ],
};

export const QUESTIONS: Scene = {
  name: 'questions',
  say: 'make a plan',
  surfaces: ['interactive', 'sdk'],
  raises: TOOL_EVENTS,
  model: [
    { tool: 'AskUserQuestion', input: { questions: [QUESTION] } },
    { tool: 'EnterPlanMode', input: {} },
    {
      tool: 'Write',
      input: { file_path: FOUND, content: '# Plan\n' },
      find: `${HOME}/.claude/plans/[\\w-]+\\.md`,
      id: 'Write-plan',
    },
    { tool: 'ExitPlanMode', input: {} },
  ],
};

export const TASKS: Scene = {
  name: 'tasks',
  say: 'keep a list',
  model: [NEW_TASK, finishTask('1')],
  raises: [...TOOL_EVENTS, 'TaskCreated', 'TaskCompleted'],
};

export const SUBAGENT: Scene = {
  name: 'subagent',
  say: 'delegate',
  model: [delegate({})],
  subagent: [{ ...READ, id: 'Read-by-subagent' }, { text: 'Looks fine.' }],
  raises: [...TOOL_EVENTS, 'SubagentStart', 'SubagentStop'],
  late: ['SubagentStop', SOON_MS],
};

export const SKILL_COMMAND: Scene = {
  name: 'command',
  say: '/greet you',
  raises: ['UserPromptExpansion', 'UserPromptSubmit'],
};

export const API_ERROR: Scene = {
  name: 'rate-limit',
  say: 'try again',
  model: [{ status: 429 }],
  raises: ['StopFailure'],
  late: ['StopFailure', SOON_MS],
};

export const COMPACT: Scene = {
  name: 'compact',
  say: '/compact',
  raises: ['PreCompact', 'PostCompact', 'SessionStart'],
};
export const EXIT: Scene = { name: 'exit', quit: true, raises: ['SessionEnd'] };
export const INIT: Scene = { name: 'init', restart: inMode('default', '--init'), say: 'hello', raises: ['Setup'] };

export const OTHER_STARTS: readonly Scene[] = [
  { name: 'clear', say: '/clear', raises: ['SessionEnd', 'SessionStart'] },
  { name: 'after-clear', say: 'hello again', raises: [] },
  EXIT,
  { name: 'resume', restart: inMode('default', '--continue'), say: 'go on', raises: ['SessionStart'] },
  {
    name: 'fork',
    restart: inMode('default', '--continue', '--fork-session', '--init'),
    say: 'go on',
    raises: ['SessionStart', 'Setup'],
  },
];

export const SURROUNDINGS: readonly Scene[] = [
  {
    name: 'unanswered',
    say: 'make another file',
    surfaces: ['interactive', 'sdk'],
    model: [{ ...bash('touch other.txt'), patienceMs: UNANSWERED_MS }],
    raises: ['Notification'],
    late: ['Notification', 0],
  },
  {
    name: 'settings',
    write: { [`${PROJECT}/.claude/settings.local.json`]: '{"env":{"CHANGED":"1"}}' },
    raises: ['ConfigChange'],
    late: ['ConfigChange', SOON_MS],
  },
  {
    name: 'file',
    write: { [`${PROJECT}/.envrc`]: 'changed\n' },
    raises: ['FileChanged'],
    late: ['FileChanged', SOON_MS],
  },
  {
    name: 'elicit',
    say: 'ask the server',
    model: [{ tool: 'mcp__kit__ask', input: {} }],
    raises: ['Elicitation', 'ElicitationResult'],
  },
  {
    name: 'cd',
    say: 'move',
    model: [bash('cd sub'), bash('pwd', 'Bash-moved')],
    raises: ['CwdChanged', 'Stop'],
    late: ['CwdChanged', SOON_MS],
  },
  {
    name: 'worktree',
    say: 'work apart',
    model: [
      bash(`cd ${PROJECT}`),
      { tool: 'EnterWorktree', input: { name: 'side' } },
      { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } },
    ],
    raises: ['WorktreeCreate', 'WorktreeRemove'],
  },
  {
    name: 'add-dir',
    say: `/add-dir ${HOME}/other`,
    surfaces: ['interactive'],
    raises: ['DirectoryAdded'],
    late: ['DirectoryAdded', SOON_MS],
  },
  {
    name: 'add-dir',
    control: { subtype: 'register_repo_root', directory: `${PROJECT}/sub` },
    surfaces: HEADLESS,
    raises: ['DirectoryAdded'],
    late: ['DirectoryAdded', SOON_MS],
  },
  {
    name: 'model',
    say: '/model opus',
    raises: ['PreModelSwitch', 'PostModelSwitch'],
    late: ['PostModelSwitch', SOON_MS],
  },
];

export const AUTO_REFUSAL: Scene = {
  name: 'auto',
  restart: inMode('auto'),
  say: 'clean up',
  model: [bash('chmod 600 notes.txt', 'Bash-refused')],
  raises: ['PermissionDenied'],
};

export const TEAMMATE: Scene = {
  name: 'team',
  say: 'form a team',
  model: [
    { tool: 'TeamCreate', input: { team_name: 'crew' } },
    delegate({ name: 'mate', team_name: 'crew' }, 'Agent-teammate'),
  ],
  raises: ['TeammateIdle'],
  late: ['TeammateIdle', SOON_MS],
};

/** An MCP server on standard input and output: `echo` answers, `ask` elicits, and `note` logs its argument. */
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
    send({ id, result: { tools: ['echo', 'ask', 'note'].map((name) => ({ name, inputSchema: { type: 'object' } })) } });
  else if (method !== 'tools/call') send({ id, error: { code: -32601, message: 'Method not found' } });
  else if (params.name === 'ask') {
    asking = id;
    send({ id: 'question', method: 'elicitation/create', params: { message: 'Who?', requestedSchema } });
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
};

const FILES = {
  ...PROPS,
  'CLAUDE.md': 'Be brief.\n',
  '.envrc': '\n',
  'sub/kept.txt': '\n',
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
export function stageScenes(surface: Surface, { scenes, hooks, files, settings, env, collect = [] }: Cast): Staging {
  const allow = surface === 'print' ? [...ALLOWED, ...ALLOWED_IN_PRINT] : ALLOWED;
  const mcpServers = { kit: { command: NODE, args: [`${FOLDER}/server.cjs`] } };
  return {
    scenario: {
      settings: {
        user: { skipAutoPermissionPrompt: true, skipWebFetchPreflight: true, permissions: { allow } },
        project: { hooks, ...settings },
      },
      files: { ...FILES, ...files },
      args: [`--mcp-config=${JSON.stringify({ mcpServers })}`],
      mcp: true,
      sideAnswer: '<block>yes</block><reason>scripted</reason>',
      env,
    },
    steps: stepsOf(scenes, surface, Object.keys(hooks)),
    collect: [STARTS_FILE, ...collect],
    realShell: true,
  };
}
