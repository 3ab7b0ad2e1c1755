import { isSecretName, MASK, NAME_HINT, SECRET_PATTERNS } from './patterns.js';
import { withoutWrittenText } from './written-text.js';

type ToolInput = Readonly<Record<string, unknown>>;
interface Call {
  readonly input: ToolInput;
}

const CONTENTS = '[contents]';
const CONTENT_FIELD =
  /^(?:(?:file_?|new_?)?(?:contents?|text)|(?:old|new)_?(?:str|string|text|source)|prompt|plan|body|patch|diff|last_assistant_message)$/i;
const MAX_DEPTH = 16;
const MAX_TEXT_LENGTH = 1000;
/** A shorter line could be the hook's own words. */
const MIN_QUOTE_LENGTH = 8;

const ANY_HINT = new RegExp(SECRET_PATTERNS.flatMap(({ hints }) => hints).join('|'));

/** `NAME=`, `name: `, `"name": `, `--name ` and `config set name `. */
const NAMING = /(?<![\w.-])([\w.-]{1,80})(\\?["']? {0,2}[=:] {0,2}| (?=\S))/g;
const VALUE =
  /(\\"|["'])(?:(?!\1)(?:\\.|[^\\\n])){0,4000}|(?![({[])(?:\\[^"\n]|\([^\s()]{0,40}\)|[^\s\\'"`;&|<>()}]){1,4000}/y;
const NOT_A_SECRET =
  /^(?:[$*=:]|~?\.{0,2}\/(?:[\w.-]+\/)*[a-z_.-]*$|\[masked|(?:true|false|null|none|yes|no|[01])?,?$)/i;

/** Whether what follows a secret's name is its value, and not the rest of a sentence. */
function isAssignment(before: string, name: string, separator: string, value: string): boolean {
  if (separator === ' ')
    return !value.startsWith('-') && (name.startsWith('--') || /\b(?:set|config) \S*$/.test(before));
  if (separator.trim() !== ':' || /^\\?["']/.test(value)) return true;
  return /-/.test(name) || (separator !== ':' && /\d|[a-z][A-Z]/.test(value));
}

function maskNamedValues(text: string): string {
  let masked = '';
  let position = 0;
  for (const { 0: naming, 1: name = '', 2: separator = '', index } of text.matchAll(NAMING)) {
    if (index < position || name.length < 3 || /^authorization$/i.test(name)) continue;
    if (!isSecretName(name, /[?&]/.test(text.charAt(index - 1)))) continue;
    const start = index + naming.length;
    VALUE.lastIndex = start;
    const [value, quote = ''] = VALUE.exec(text) ?? [];
    if (!value) continue;
    const isSecret =
      !NOT_A_SECRET.test(value.slice(quote.length)) &&
      isAssignment(text.slice(Math.max(0, index - 80), index), name, separator, value);
    masked += text.slice(position, start) + (isSecret ? quote + MASK : value);
    position = start + value.length;
  }
  return masked + text.slice(position);
}

/** A command, URL or hook output without its secrets, and without the text that it writes to files. */
export function maskSecrets(text: string): string {
  const lowerCase = text.toLowerCase();
  const possible = ANY_HINT.test(lowerCase) ? SECRET_PATTERNS : [];
  const shown = possible
    .filter(({ hints }) => hints.some((hint) => lowerCase.includes(hint)))
    .reduce((masked, { pattern }) => masked.replace(pattern, `$1${MASK}`), withoutWrittenText(text));
  return NAME_HINT.test(shown) ? maskNamedValues(shown) : shown;
}

/** The long words that mix letters and digits, which could be credentials whatever they are called. */
export const randomWordsIn = (text: string): string[] =>
  text.split(/[^A-Za-z\d]+/).filter((word) => word.length >= 12 && /\d/.test(word) && /\D/.test(word));

function publicValue(value: unknown, field: string, depth: number): unknown {
  if (typeof value === 'string') {
    if (CONTENT_FIELD.test(field)) return value && CONTENTS;
    return NAME_HINT.test(field) && isSecretName(field) ? MASK : maskSecrets(value);
  }
  if (value === null || typeof value !== 'object') return value;
  if (depth > MAX_DEPTH || CONTENT_FIELD.test(field)) return CONTENTS;
  if (Array.isArray(value)) return value.map((item) => publicValue(item, field, depth + 1));
  // Headers and variables often come as a list of `{ name, value }`.
  const label = 'name' in value && typeof value.name === 'string' && isSecretName(value.name) ? value.name : 'value';
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, publicValue(item, name === 'value' ? label : name, depth + 1)]),
  );
}

/** A call's input as a report may show it: no file contents, prompts or secrets. */
export const publicInput = ({ input }: Call): ToolInput => publicValue(input, '', 0) as ToolInput;

function contentsOf(value: unknown, isContent: boolean, depth: number): string[] {
  if (typeof value === 'string') return isContent ? [value] : [];
  if (value === null || typeof value !== 'object' || depth > MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([name, item]) =>
    contentsOf(item, isContent || CONTENT_FIELD.test(name), depth + 1),
  );
}

const JSON_FIELD = /"(\w{1,30})"(: ?)"(?:\\.|[^"\\])*"?/g;

/** Hooks often repeat their input, which any JSON writer may have escaped in a way of its own. */
const withoutContentFields = (text: string): string =>
  text.replace(JSON_FIELD, (field, name, colon) =>
    CONTENT_FIELD.test(name) ? `"${name}"${colon}"${CONTENTS}"` : field,
  );

/** What a hook or a release said of a call, cut short, without secrets or the lines of a file that it repeats. */
export function publicText(text: string, { input }: Call): string {
  const lines = contentsOf(input, false, 0).flatMap((contents) => contents.split('\n'));
  const quotable = lines.map((line) => line.trim()).filter((line) => line.length >= MIN_QUOTE_LENGTH);
  const shown = quotable.reduce(
    (rest, line) => rest.replaceAll(line, CONTENTS).replaceAll(JSON.stringify(line).slice(1, -1), CONTENTS),
    withoutContentFields(text.slice(0, 4 * MAX_TEXT_LENGTH)),
  );
  return maskSecrets(shown).slice(0, MAX_TEXT_LENGTH);
}
