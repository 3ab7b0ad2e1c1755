import { memoized } from '../memo.js';
import { secretsInCommands } from './in-commands.js';
import { secretsInText } from './in-text.js';
import { isSecretName } from './names.js';
import { randomWords } from './random-words.js';
import { MASK, merged, type Span, withMasked } from './spans.js';
import { CONTENTS, withoutWrittenText } from './written-text.js';

type ToolInput = Readonly<Record<string, unknown>>;
interface Call {
  readonly input: ToolInput;
  /** Any call but a generated one may hold a secret that nothing marks. */
  readonly origin?: string;
}

const CONTENT_FIELD =
  /^(?:(?:file_?|new_?)?(?:contents?|text)|(?:old|new)_?(?:str|string|text|source)|prompt|plan|body|patch|diff|last_assistant_message)$/i;
const PATH_FIELD = /^(?:file_|notebook_)?path$/;
const JSON_FIELD = /"(\w{1,30})"(: ?)"(?:\\.|[^"\\])*"?/g;
const MAX_DEPTH = 16;
const MAX_TEXT_LENGTH = 1000;
/** A shorter line could be the hook's own words. */
const MIN_QUOTE_LENGTH = 8;
const MIN_SECRET_LENGTH = 4;
/** Each is looked for in the whole text, so their number is bounded. */
const MAX_REPEATED_SECRETS = 20;
/** A password such as `postgres` is also a word of the command. */
const UNLIKE_A_WORD = /^(?=.*[^a-z]).{6}/s;

function repeatsOf(secret: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length))
    spans.push([at, at + secret.length]);
  return spans;
}

function secretsIn(text: string, isReal: boolean): Span[] {
  const marked = merged([...secretsInText(text), ...secretsInCommands(text)]);
  const secrets = [...new Set(marked.map((span) => text.slice(...span)))].filter((value) => UNLIKE_A_WORD.test(value));
  const repeats = secrets.slice(0, MAX_REPEATED_SECRETS).flatMap((secret) => repeatsOf(secret, text));
  return [...marked, ...repeats, ...(isReal ? randomWords(text) : [])];
}

function masked(text: string, isReal: boolean): string {
  const shown = withoutWrittenText(text);
  return withMasked(shown, secretsIn(shown, isReal));
}

/** A rule, a setting or a hook's command without its secrets, and without the text that it writes to files. */
export const maskSecrets = (text: string): string => masked(text, false);

/** The long words that mix letters and digits, which could be credentials whatever they are called. */
export const mixedWordsIn = (text: string): string[] =>
  text.split(/[^A-Za-z\d]+/).filter((word) => word.length >= 12 && /\d/.test(word) && /\D/.test(word));

/** Rebuilds an input, with `show` giving each text. Its `field` is the name that says most about it. */
function withTexts(input: ToolInput, show: (text: string, field: string) => string): ToolInput {
  const visit = (value: unknown, field: string, depth: number): unknown => {
    if (typeof value === 'string') return show(value, field);
    if (value === null || typeof value !== 'object') return value;
    if (depth > MAX_DEPTH) return CONTENTS;
    if (CONTENT_FIELD.test(field)) {
      for (const item of Object.values(value)) visit(item, field, depth + 1);
      return CONTENTS;
    }
    const secretName = (name: unknown): string | undefined =>
      typeof name === 'string' && /^[\w-]+$/.test(name) && isSecretName(name) ? name : undefined;
    // Arguments come as `['--token', value]`, and headers and variables as `{ name, value }`.
    if (Array.isArray(value))
      return value.map((item, i) =>
        visit(item, (/^-/.test(value[i - 1]) && secretName(value[i - 1])) || field, depth + 1),
      );
    const { name, key } = value as ToolInput;
    const label = secretName(name) ?? secretName(key) ?? 'value';
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, visit(item, name === 'value' ? label : name, depth + 1)]),
    );
  };
  return visit(input, '', 0) as ToolInput;
}

const isReal = ({ origin }: Call): boolean => origin !== 'generated';

/** A call's input as a report may show it: no file contents, prompts or secrets. */
export function publicInput(call: Call): ToolInput {
  return withTexts(call.input, (text, field) => {
    if (CONTENT_FIELD.test(field)) return text && CONTENTS;
    return isSecretName(field) ? MASK : masked(text, isReal(call) && !PATH_FIELD.test(field));
  });
}

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** What a report leaves out of an input, with what stands in for each piece. Longest first. */
const hiddenIn = memoized((input: ToolInput): [hidden: string, standIn: string][] => {
  const hidden = new Map<string, string>();
  const hideLines = (lines: readonly string[]): void => {
    for (const line of lines) if (line.length >= MIN_QUOTE_LENGTH) hidden.set(line, CONTENTS);
  };
  const hideSecrets = (secrets: readonly string[]): void => {
    for (const secret of secrets) if (secret.length >= MIN_SECRET_LENGTH) hidden.set(secret, MASK);
  };
  withTexts(input, (text, field) => {
    if (CONTENT_FIELD.test(field)) hideLines(linesOf(text));
    else if (isSecretName(field)) hideSecrets([text]);
    else {
      const shown = withoutWrittenText(text);
      const shownLines = new Set(shown === text ? [] : linesOf(shown));
      if (shown !== text) hideLines(linesOf(text).filter((line) => !shownLines.has(line)));
      hideSecrets(merged(secretsIn(shown, false)).map((span) => shown.slice(...span)));
    }
    return text;
  });
  return [...hidden].sort(([a], [b]) => b.length - a.length);
});

/** Hooks often repeat their input, which any JSON writer may have escaped in a way of its own. */
const withoutContentFields = (text: string): string =>
  text.replace(JSON_FIELD, (field, name, colon) =>
    CONTENT_FIELD.test(name) ? `"${name}"${colon}"${CONTENTS}"` : field,
  );

/** What a hook or a release said of a call, cut short, without secrets or the lines of a file that it repeats. */
export function publicText(text: string, call: Call): string {
  const shown = hiddenIn(call.input).reduce(
    (rest, [hidden, standIn]) =>
      rest.replaceAll(hidden, standIn).replaceAll(JSON.stringify(hidden).slice(1, -1), standIn),
    withoutContentFields(text.slice(0, 4 * MAX_TEXT_LENGTH)),
  );
  return masked(shown, isReal(call)).slice(0, MAX_TEXT_LENGTH);
}
