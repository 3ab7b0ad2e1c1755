import type { Call, ToolInput } from '../../model/call.js';
import type { Setup } from '../../setup/types.js';
import { everListed } from '../../versions/behaviour.js';
import { makeCall } from '../spelling.js';
import { firstMatch, type Template } from './template.js';

export const SHELL_TOOLS = ['Bash', 'PowerShell'];

/** The tools of any session's first minutes. They stand for all when a rule or matcher covers every tool. */
export const COMMON_TOOLS = ['Bash', 'Read', 'Edit', 'Write'];

const EVERYDAY: Readonly<Record<string, readonly string[]>> = {
  Bash: ['npm run build', 'git status', 'git push origin main', 'rm -rf build'],
  PowerShell: ['npm run build'],
  Monitor: ['npm run build'],
  Read: ['src/index.ts', '.env'],
  Edit: ['src/index.ts'],
  Write: ['notes.md', '.env'],
  NotebookEdit: ['analysis.ipynb'],
  Grep: ['src'],
  Glob: ['src'],
  WebFetch: ['https://example.com/docs'],
  WebSearch: ['typescript release notes'],
  Agent: ['Explore'],
};

export const questionInput = (question: string): ToolInput => ({
  questions: [
    {
      question,
      header: 'Choice',
      multiSelect: false,
      options: ['Yes', 'No'].map((label) => ({ label, description: label })),
    },
  ],
});

/** Valid inputs for the tools that have no main argument. */
const INPUTS: Readonly<Record<string, ToolInput>> = {
  AskUserQuestion: questionInput('Shall I go on?'),
  TodoWrite: { todos: [] },
  TaskCreate: { subject: 'Fix login', description: 'Fix login' },
  TeamCreate: { team_name: 'review' },
  ReportFindings: { findings: [] },
  SendMessage: { to: 'reviewer', message: 'Done', summary: 'Done' },
  ScheduleWakeup: { delaySeconds: 600, reason: 'Wait for CI', prompt: 'Check CI' },
  Workflow: { script: "export const meta = { name: 'check', description: 'check' }\nreturn 1" },
};

export const withInput = (call: Call): Call =>
  Object.hasOwn(INPUTS, call.tool) ? { ...call, input: { ...INPUTS[call.tool], ...call.input } } : call;

const OTHER_TOOLS = ['Skill', 'EnterWorktree', 'TaskStop'];
let allTools: readonly string[] | undefined;

const MCP_ACTIONS = ['get_item', 'list_items', 'create_item', 'update_item', 'delete_item'];

/** The built-in tools that any release offers on this platform. */
export function builtInTools({ options }: Setup): readonly string[] {
  allTools ??= [
    ...new Set([
      ...Object.keys(EVERYDAY),
      ...OTHER_TOOLS,
      ...everListed('versioned-tools').map((entry) => entry.replace(/@.*/, '')),
    ]),
  ];
  return allTools.filter((tool) => tool !== 'PowerShell' || options.platform === 'win32');
}

/** One tool for each MCP server that is configured or that a rule names. */
export function mcpTools({ mcpServers, rules }: Setup): string[] {
  const named = rules.flatMap(({ tool }) => /^mcp__([\w-]+?)(?:__|$)/.exec(tool)?.[1] ?? []);
  return [...new Set([...mcpServers.keys(), ...named])].map((server) => `mcp__${server}__get_item`);
}

/** An MCP tool whose name fits a template. A server's name alone stands for its tools. */
export function mcpTool(template: Template, setup: Setup): string {
  const [prefix = '', ...rest] = template;
  const own = /^mcp__([\w-]+?)(?:__|$)/.exec(prefix)?.[1];
  const servers = own ? [own] : [...setup.mcpServers.keys(), 'github'];
  const samples = servers.flatMap((server) => MCP_ACTIONS.map((action) => `mcp__${server}__${action}`));
  const name =
    firstMatch(template, samples) ??
    rest.reduce((left, right) => {
      if (left === 'mcp__') return `${left}${servers[0]}${right.startsWith('__') ? '' : '__'}${right}`;
      return left + (left.endsWith('_') && !/^[a-z]/.test(right) ? 'item' : '') + right;
    }, prefix);
  return /^mcp__.+__./.test(name) ? name : `${name.replace(/_+$/, '')}__get_item`;
}

/** Calls of a tool that any project sees, the plainest first. */
export function everydayCalls(tool: string, setup: Setup): Call[] {
  const skills = tool === 'Skill' && [setup.skills.keys().next().value ?? 'review'];
  return (skills || (Object.hasOwn(EVERYDAY, tool) && EVERYDAY[tool]) || [undefined]).map((argument) =>
    withInput(makeCall(tool, argument, setup.options)),
  );
}
