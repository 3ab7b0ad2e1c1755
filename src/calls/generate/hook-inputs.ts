// Calls for hooks that go by something else than a command or a path: an MCP tool's name or input, or what is written.
import type { Call } from '../../model/call.js';
import type { Clue } from './clues.js';

const MAX_CALLS = 8;
const MAX_FIELDS = 12;
const FIELD = /(?:tool_?[iI]nput|input|args|params)\??\.(?!get\b)(\w+)|(?:\.get\(|\[)["'](\w+)["']/g;
const PROTOCOL_FIELD = /^(tool_\w+|hook_event_name|session_id|transcript_path|permission_mode|cwd)$/;
const CONTENT_FIELDS: Readonly<Record<string, string>> = { Write: 'content', Edit: 'new_string' };

function fieldsIn(script: string): string[] {
  const names = Array.from(script.matchAll(FIELD), (match) => match[1] ?? match[2] ?? '');
  return [...new Set(names)].filter((name) => !PROTOCOL_FIELD.test(name)).slice(0, MAX_FIELDS);
}

/** Tools of the same server that are named after the script's words, and inputs that hold those words. */
export function mcpCalls(tool: string, clues: readonly Clue[], script: string): Call[] {
  const fields = fieldsIn(script);
  const texts = clues.map(({ text }) => text).filter((text) => !fields.includes(text.replace(/^\./, '')));
  const server = tool.slice(0, tool.lastIndexOf('__'));
  const actions = /tool_?name/i.test(script)
    ? texts.flatMap((text) => /^_*([a-z][\w-]*?)_*$/i.exec(text)?.[1] ?? [])
    : [];
  const inputs = fields.length > 0 ? texts.map((text) => Object.fromEntries(fields.map((name) => [name, text]))) : [];
  return [
    ...actions
      .slice(0, MAX_CALLS)
      .map((action) => ({ tool: `${server}__${/^[a-z]+$/.test(action) ? `${action}_item` : action}`, input: {} })),
    ...inputs.slice(0, MAX_CALLS).map((input) => ({ tool, input })),
  ];
}

/** The same writes, of a text that holds everything that the script looks for. */
export function withTellingContents(calls: readonly Call[], clues: readonly Clue[], script: string): Call[] {
  if (clues.length === 0 || !/\b(content|new_string)\b/.test(script)) return [];
  const text = `${clues.map(({ text }) => text).join('\n')}\n`;
  return calls
    .filter(({ tool }) => Object.hasOwn(CONTENT_FIELDS, tool))
    .slice(0, MAX_CALLS)
    .map((call) => ({ ...call, input: { ...call.input, [CONTENT_FIELDS[call.tool] as string]: text } }));
}
