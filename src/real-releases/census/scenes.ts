// The steps that raise each hook event.
import type { Surface } from '../../model/call.js';
import { SCENARIO_HOME as HOME, SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import { FOUND, type ScriptedCall, SUBTASK } from '../script.js';
import { type Scene, SITE } from './staging.js';

const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
const HEADLESS: readonly Surface[] = ['sdk', 'print'];
export const SOON_MS = 8000;
/** A release notifies of a prompt that has been open for six seconds, which an older one may notice after twelve. */
export const UNANSWERED_MS = 15_000;

export const inMode = (mode: string, ...flags: string[]): string[] => ['--permission-mode', mode, ...flags];
export const bash = (command: string, id?: string): ScriptedCall => ({ tool: 'Bash', input: { command }, id });
export const READ_MISSING: ScriptedCall = { tool: 'Read', input: { file_path: `${PROJECT}/none` }, id: 'Read-missing' };
export const READ: ScriptedCall = { tool: 'Read', input: { file_path: `${PROJECT}/notes.txt` } };
export const NEW_TASK: ScriptedCall = { tool: 'TaskCreate', input: { subject: 'Tidy up', description: 'All of it' } };
export const finishTask = (taskId: string): ScriptedCall => ({
  tool: 'TaskUpdate',
  input: { taskId, status: 'completed' },
});
export const delegate = (input: object, id?: string): ScriptedCall => ({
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
    { tool: 'TodoWrite', input: { todos: [{ content: 'Tidy up', status: 'pending', activeForm: 'Tidying' }] } },
    { tool: 'mcp__kit__echo', input: { text: 'hello' } },
    { tool: 'Skill', input: { skill: 'greet' } },
  ],
};

const fetchPage = (path: string, id?: string): ScriptedCall => ({
  tool: 'WebFetch',
  input: { url: `${SITE}${path}`, prompt: 'Summarise' },
  id,
});

export const WEB: Scene = {
  name: 'web',
  say: 'read the site',
  model: [{ tool: 'mcp__kit__serve', input: {} }, fetchPage('/'), fetchPage('/none', 'WebFetch-missing')],
  raises: TOOL_EVENTS,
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

export const SKILL_SHELL: Scene = { name: 'skill-shell', say: '/look', raises: ['PreSkillShellCommand'] };

export const INTERRUPTION: Scene = {
  name: 'interruption',
  say: 'take your time',
  model: [{ interrupted: true }],
  raises: ['Interrupt'],
  late: ['Interrupt', SOON_MS],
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
/** The model says that its context is nearly full, so that the next message is preceded by a compaction. */
export const FILL_CONTEXT: Scene = {
  name: 'fill',
  say: 'go far',
  model: [{ text: 'Full.', tokens: 190_000 }],
  raises: [],
};
/** Without it, some releases compact only once the API refuses a request. */
export const COMPACTS_EARLY = { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '200000' };
export const AUTO_COMPACT: Scene = { ...COMPACT, name: 'auto-compact', say: 'go on' };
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

export const ELICIT: Scene = {
  name: 'elicit',
  say: 'ask the server',
  model: [{ tool: 'mcp__kit__ask', input: {} }],
  raises: ['Elicitation', 'ElicitationResult'],
};

export const SURROUNDINGS: readonly Scene[] = [
  {
    name: 'permission_prompt',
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
  ELICIT,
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
