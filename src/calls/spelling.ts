import path from 'node:path';
import { type Call, type ToolInput, TURN_ENDS } from '../model/call.js';
import { InputError } from '../support/errors.js';
import { expandHome } from '../support/home.js';

interface ToolSpelling {
  /** The field of the input that the parentheses hold. */
  readonly field: string;
  /** The other fields that the tool requires. */
  readonly rest?: ToolInput;
}

const SUBAGENT: ToolSpelling = { field: 'subagent_type', rest: { description: 'task', prompt: 'task' } };

const TOOLS = new Map<string, ToolSpelling>([
  ['Bash', { field: 'command' }],
  ['PowerShell', { field: 'command' }],
  ['Monitor', { field: 'command', rest: { description: 'watch', timeout_ms: 60_000 } }],
  ['Read', { field: 'file_path' }],
  ['Write', { field: 'file_path', rest: { content: 'x\n' } }],
  ['Edit', { field: 'file_path', rest: { old_string: '', new_string: 'x\n' } }],
  ['NotebookEdit', { field: 'notebook_path', rest: { new_source: 'x' } }],
  ['Grep', { field: 'path', rest: { pattern: 'x' } }],
  ['Glob', { field: 'path', rest: { pattern: '*' } }],
  ['WebFetch', { field: 'url', rest: { prompt: 'summarise' } }],
  ['WebSearch', { field: 'query' }],
  ['Agent', SUBAGENT],
  ['Task', SUBAGENT],
  ['Skill', { field: 'skill' }],
  ['SubagentStop', { field: 'agent_type' }],
]);

const isPathField = (field: string): boolean => field.endsWith('path');

/** The folders against which a call's path is written. */
export interface Folders {
  readonly project: string;
  readonly home: string;
}

function inputOf(tool: string, argument: string | undefined, { project, home }: Folders): ToolInput {
  const spelling = TOOLS.get(tool);
  if (!spelling || !argument) return { ...spelling?.rest };
  if (tool === 'Skill') {
    const [, skill, args] = /^(\S*)\s*(.*)$/s.exec(argument) ?? [];
    return { skill, ...(args && { args }) };
  }
  const value = isPathField(spelling.field) ? path.resolve(project, expandHome(argument, home)) : argument;
  return { [spelling.field]: value, ...spelling.rest };
}

/** The call of `tool` whose main argument is `argument`, as the model would make it. */
export function makeCall(tool: string, argument: string | undefined, folders: Folders): Call {
  const event = TURN_ENDS.find((name) => name === tool);
  const input = inputOf(tool, argument, folders);
  return event ? { tool, event, input } : { tool, input };
}

const MAX_INPUT_NESTING = 100;

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item)));

export const isTooDeep = (input: ToolInput): boolean => isDeeperThan(MAX_INPUT_NESTING, input);

/** A misspelt tool matches no rule or hook, and so would never change. */
function requireToolName(tool: string): void {
  if (TOOLS.has(tool) || tool.startsWith('mcp__')) return;
  const meant = [...TOOLS.keys()].find((name) => name.toLowerCase() === tool.toLowerCase());
  if (meant) throw new InputError(`"${tool}": tool names are case-sensitive. Write ${meant}.`);
  if (!/^[\w-]+$/.test(tool)) throw new InputError(`"${tool}" is not a tool's name.`);
}

/** Refuses a call whose input the user wrote out, when no model could make it. */
export function checkedCall(call: Call): Call {
  requireToolName(call.tool);
  const field = mainField(call.tool);
  if (field && /^(command|file_path|url)$/.test(field) && typeof call.input[field] !== 'string')
    throw new InputError(`a ${call.tool} call needs a string "${field}" in its input`);
  if (isTooDeep(call.input)) throw new InputError(`nested deeper than the limit of ${MAX_INPUT_NESTING} levels`);
  return call;
}

/** The parts of `Tool(argument)`; none when the text is not of that form. */
export function splitCall(text: string): { readonly tool?: string; readonly argument?: string } {
  const parts = /^([\w.-]+)(?:\((.*)\))?$/s.exec(text);
  return { tool: parts?.[1], argument: parts?.[2] };
}

/** Reads `Tool`, `Tool(argument)` or `Tool({"field": …})`. */
export function parseCall(text: string, folders: Folders): Call {
  const { tool, argument } = splitCall(text.trim());
  if (!tool) throw new InputError(`"${text}" is not a call. Write one like 'Bash(git push origin main)'.`);
  requireToolName(tool);
  if (argument && /^\{\s*["}]/.test(argument)) {
    try {
      return checkedCall({ ...makeCall(tool, undefined, folders), input: JSON.parse(argument) });
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`"${text}": ${error.message}.`);
      if (tool !== 'Bash')
        throw new InputError(`"${text}": the input is not valid JSON (${(error as Error).message}).`);
    }
  }
  if (argument && !TOOLS.has(tool))
    throw new InputError(`"${text}": give this tool's input as JSON: ${tool}({"field": "value"}).`);
  if (!argument && TOOLS.has(tool) && !['Grep', 'Glob', 'SubagentStop'].includes(tool))
    throw new InputError(`"${text}" needs its ${TOOLS.get(tool)?.field} in parentheses.`);
  return makeCall(tool, argument, folders);
}

/** The name of the input's field that rules and people go by, for a tool that has one. */
export const mainField = (tool: string): string | undefined => TOOLS.get(tool)?.field;

/** A path as people write it: relative inside the project, from `~` inside the home folder. */
export function shortPath(file: string, { project, home }: Folders): string {
  if (file.startsWith(project + path.sep)) return file.slice(project.length + 1);
  return file.startsWith(home + path.sep) ? `~${file.slice(home.length)}` : file;
}

/** A call as `Tool(argument)`, without file contents. */
export function spellCall({ tool, input }: Call, folders: Folders): string {
  const field = mainField(tool);
  const value = field && input[field];
  if (!field || typeof value !== 'string') return tool;
  if (tool === 'Skill' && input.args) return `${tool}(${value} ${input.args})`;
  return `${tool}(${isPathField(field) ? shortPath(value, folders) : value})`;
}
