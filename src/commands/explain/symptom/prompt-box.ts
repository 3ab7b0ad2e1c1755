// Reads the call out of a permission prompt as a terminal shows it. test/fixtures/prompts.json holds real ones.

const FRAME = /^[\s│]+|(?<![\s│])[\s│]+$/g;
const RULED_LINE = /^[─╌╭╮╰╯━═]*$/;
const QUESTION = /^Do you want to |^❯? ?1\. Yes/;
/** The model's description of a command, or the release's reason for asking. A command seldom opens with a capital. */
const SENTENCE = /^(?:[A-Z][a-z'’]*(?: (?![=<>|&])|$)|\/permissions )/;
const NARROWEST_TERMINAL = 70;

/** A terminal breaks a long line at a blank. Such a break is known by the next word, which would not have fitted. */
function unwrapped(lines: readonly string[]): string {
  const width = Math.max(NARROWEST_TERMINAL, ...lines.map(({ length }) => length));
  const wasWrapped = (line: string, next: string): boolean =>
    !line.endsWith('\\') && line.length + 1 + (next.split(' ')[0] ?? '').length > width;
  return lines.map((line, i) => (i === 0 ? line : (wasWrapped(lines[i - 1] ?? '', line) ? ' ' : '\n') + line)).join('');
}

/** The description stands before the command on newer releases, and after it on older ones. */
function bashCall(body: readonly string[]): string | undefined {
  const isCommand = (line: string): boolean => !SENTENCE.test(line);
  const first = body.findIndex(isCommand);
  return first < 0 ? undefined : `Bash(${unwrapped(body.slice(first, body.findLastIndex(isCommand) + 1))})`;
}

function fetchCall(body: readonly string[]): string | undefined {
  const url = /https?:\/\/\S+/.exec(body.join('\n'))?.[0];
  return url && `WebFetch(${url})`;
}

/** `db - query(…) (MCP)`. Newer releases show the tool's title, from which its name cannot be told. */
function mcpCall([first = '']: readonly string[]): string | undefined {
  const [, server, tool] = /^(\S+) - ([\w-]+)\(/.exec(first) ?? [];
  return server && `mcp__${server.replace(/[^\w-]/g, '_')}__${tool}`;
}

interface Box {
  readonly title: RegExp;
  readonly tool: string;
  call(body: readonly string[]): string | undefined;
}

const BOXES: readonly Box[] = [
  { title: /^Bash command(?: \(.*\)| ·.*)?$/, tool: 'Bash', call: bashCall },
  { title: /^(?:Create|Overwrite) file$/, tool: 'Write', call: ([file]) => file && `Write(${file})` },
  { title: /^Edit file$/, tool: 'Edit', call: ([file]) => file && `Edit(${file})` },
  { title: /^Read file$/, tool: 'Read', call: ([call]) => /^Read\(.+\)$/.exec(call ?? '')?.[0] },
  { title: /^Fetch$/, tool: 'WebFetch', call: fetchCall },
  { title: /^Tool use$/, tool: 'mcp__', call: mcpCall },
];

export interface Prompt {
  /** The tool's name, or its start. */
  readonly tool: string;
  /** As `Tool(argument)`. Lines that the terminal wrapped may be joined wrongly. */
  readonly call?: string;
  /** What stands between the title and the question. */
  readonly body: string;
}

/** The last prompt in a copy of the screen. */
export function promptIn(text: string): Prompt | undefined {
  const lines = text
    .split('\n')
    .map((line) => line.replace(FRAME, ''))
    .filter((line) => !RULED_LINE.test(line));
  const boxOf = (line = ''): Box | undefined => BOXES.find(({ title }) => title.test(line));
  const start = lines.findLastIndex(boxOf);
  const box = boxOf(lines[start]);
  if (!box) return undefined;
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => QUESTION.test(line));
  const body = end < 0 ? rest : rest.slice(0, end);
  return { tool: box.tool, call: box.call(body), body: body.join('\n') };
}
