import { type Call, type ToolInput, TURN_ENDS } from '../model/call.js';
import { InputError } from '../support/errors.js';
import { expandHome } from '../support/home.js';
import path from '../support/paths.js';
import { spellCircumstances, splitCircumstances } from './spelling-circumstances.js';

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

const JSON_OBJECT = /^\{\s*["}]/;

function parseBareCall(text: string, folders: Folders): Call {
  const { tool, argument } = splitCall(text);
  if (!tool) throw new InputError(`"${text}" is not a call. Write one like 'Bash(git push origin main)'.`);
  requireToolName(tool);
  if (argument && JSON_OBJECT.test(argument)) {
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

/** Reads `Tool`, `Tool(argument)` or `Tool({"field": …})`, and what `spellInFull` writes after it. */
export function parseCall(text: string, folders: Folders): Call {
  const { call, circumstances } = splitCircumstances(text.trim());
  const { cwd } = circumstances;
  return {
    ...parseBareCall(call, folders),
    ...circumstances,
    ...(cwd && { cwd: path.resolve(folders.project, expandHome(cwd, folders.home)) }),
  };
}

/** The name of the input's field that rules and people go by, for a tool that has one. */
export const mainField = (tool: string): string | undefined => TOOLS.get(tool)?.field;

/** A path as people write it: relative inside the project, from `~` inside the home folder. */
export function shortPath(file: string, { project, home }: Folders): string {
  if (file.startsWith(project + path.sep)) return file.slice(project.length + 1);
  return file.startsWith(home + path.sep) ? `~${file.slice(home.length)}` : file;
}

/** Prose, file contents, and options for the output. No release decides by them. */
const INCIDENTAL_FIELD =
  /^(?:description|subject|activeForm|summary|message|prompt|plan|content|(?:old|new)_\w+|replace_all|last_assistant_message|timeout(?:_ms)?|offset|limit|head_limit|output_mode|context|-\w)$/;
const MAX_FIELD_LENGTH = 200;

/** The fields, beside the main one, by which a release, a rule or a hook could decide. */
export function decisiveFields({ tool, input }: Call): string[] {
  const { field: main, rest } = TOOLS.get(tool) ?? {};
  return Object.keys(input).filter((field) => {
    const value = input[field];
    if (field === main || value === rest?.[field] || INCIDENTAL_FIELD.test(field)) return false;
    if (typeof value === 'string') return value.length <= MAX_FIELD_LENGTH;
    return value === true || typeof value === 'number';
  });
}

function spellAsJson(call: Call): string {
  const { tool, input } = call;
  const fields = [mainField(tool) ?? [], decisiveFields(call)].flat();
  return `${tool}(${JSON.stringify(Object.fromEntries(fields.map((field) => [field, input[field]])))})`;
}

/** A call as `Tool(argument)`, without file contents; as `Tool({…})` where a built-in tool has more that matters. */
export function spellCall(call: Call, folders: Folders): string {
  const { tool, input } = call;
  const field = mainField(tool);
  const value = field && input[field];
  if (tool === 'Skill' && typeof value === 'string' && input.args) return `${tool}(${value} ${input.args})`;
  if (field && decisiveFields(call).length > 0) return spellAsJson(call);
  if (!field || typeof value !== 'string') return tool;
  return `${tool}(${isPathField(field) ? shortPath(value, folders) : value})`;
}

/** Any control character but a line break, which reports show as ⏎. */
const UNSEEN_CHARACTER = /[^\P{Cc}\n]/u;

/** Whether `Tool(argument)` would be read back, from a screen, as another call. */
function needsJson(call: Call): boolean {
  const field = mainField(call.tool);
  if (!field) return decisiveFields(call).length > 0;
  const value = call.input[field];
  if (typeof value !== 'string') return false;
  return UNSEEN_CHARACTER.test(value) || (isPathField(field) && path.resolve(value) !== value);
}

/** A call with all that it was made under, so that `parseCall` gives one that ends alike. */
export function spellInFull(call: Call, folders: Folders): string {
  const cwd = call.cwd && call.cwd !== folders.project ? shortPath(call.cwd, folders) : undefined;
  return (needsJson(call) ? spellAsJson(call) : spellCall(call, folders)) + spellCircumstances({ ...call, cwd });
}
