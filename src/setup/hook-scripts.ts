import type { Files } from '../support/files.js';
import { expandHome } from '../support/home.js';
import { memoized } from '../support/memo.js';
import path from '../support/paths.js';
import { readIfAble } from './reading.js';
import type { Hook, SetupOptions } from './types.js';

const MAX_SCRIPT_CHARACTERS = 256 * 1024;
const MAX_SCRIPTS = 16;
const MAX_WORDS = 200;
const MAX_LINE_CHARACTERS = 16 * 1024;
const MAX_VALUE_CHARACTERS = 1024;

const WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|<>()"'])+/g;
const QUOTES = /["']/g;
const INNERMOST_DEFAULT = /\$\{(\w+):?([-=?])((?:[^${}]|\$\w|\$\{\w+\})*)\}/g;
const VARIABLE = /\$(?:\{(\w+)\}|(?:env:)?(\w+))/g;
const PROJECT_LOOKUP = /(?:\$\(|`)\s*(?:git\b[^()`]*? --show-toplevel|pwd)[^()`]*[)`]/g;
const REDIRECT = />\s*[^\s;&|<>()]+/g;
const ASSIGNMENT = /^(\w+)=(.*)$/s;
const SHELL_SCRIPT_FLAG = /^-[a-z]*c$/;
const NOT_A_PATH = /[\n*?`=]|:\/\/|^-/;
const SCRIPT_NAME = /\.(?:[bz]?a?sh|py|[cm]?[jt]s|rb|pl|php|ps1|lua|jq|awk)$/;
const NAMED_AS_HOOK = /hooks[\\/][^.]+$/;

/** `${A:-$B}` becomes `${A}` when A is set, else `$B`. */
function settleDefaults(line: string, isSet: (name: string) => boolean): string {
  const settled = line.replace(INNERMOST_DEFAULT, (_, name, operator, fallback) =>
    isSet(name) || operator === '?' ? `\${${name}}` : fallback,
  );
  return settled === line ? line : settleDefaults(settled, isSet);
}

/** The words of a command line without their quotes, with those of a script that it hands to `sh -c`. */
function wordsOf(line: string): string[] {
  const quoted = line.replace(REDIRECT, '').match(WORD) ?? [];
  return quoted.flatMap((word, i) =>
    SHELL_SCRIPT_FLAG.test(quoted[i - 1] ?? '') && /^["']/.test(word)
      ? wordsOf(word.slice(1, -1).replaceAll('\\"', '"'))
      : word.replace(QUOTES, ''),
  );
}

/** The programs that a hook's command line names by path: what is named like a script or may be run, never data. */
export function scriptsOf(
  { command, args, env }: Pick<Hook, 'command' | 'args' | 'env'>,
  options: SetupOptions,
  files: Files,
): Hook['scripts'] {
  const { project, home } = options;
  const variables = new Map(Object.entries({ HOME: home, PWD: project, CLAUDE_PROJECT_DIR: project, ...env }));
  const fill = (word: string): string =>
    word.replace(VARIABLE, (whole, braced, bare) => variables.get(braced ?? bare) ?? whole);
  const start = command.slice(0, MAX_LINE_CHARACTERS).replace(PROJECT_LOOKUP, '${CLAUDE_PROJECT_DIR}');
  const line = settleDefaults(start, (name) => variables.has(name));
  const words = (args ? [command, ...args] : wordsOf(line)).slice(0, MAX_WORDS);
  const found = new Set<string>();
  let folder = project;
  for (const [position, written] of words.entries()) {
    const [, name, value = ''] = ASSIGNMENT.exec(written) ?? [];
    if (name && fill(value).length < MAX_VALUE_CHARACTERS) variables.set(name, fill(value));
    if (NOT_A_PATH.test(written)) continue;
    const word = fill(written);
    if (word.includes('$')) continue;
    const file = path.resolve(folder, expandHome(word, home));
    if (words[position - 1] === 'cd' && files.kind(file) === 'directory') folder = file;
    const isPath = /[\\/]/.test(word);
    if (!isPath && !SCRIPT_NAME.test(word)) continue;
    const kind = files.kind(file);
    const isProgram = SCRIPT_NAME.test(word) || position === 0 || kind === 'executable' || NAMED_AS_HOOK.test(word);
    if (isProgram && kind !== 'directory' && (kind || (isPath && !/\s/.test(written)))) found.add(file);
  }
  return [...found].slice(0, MAX_SCRIPTS).map((file) => {
    const text = readIfAble(file, files);
    const isText = text !== undefined && text.length <= MAX_SCRIPT_CHARACTERS && !text.includes('\0');
    return { path: file, ...(isText && { text }) };
  });
}

/** A hook's command line and the text of its scripts. */
export const hookText = ({ command, args = [], scripts }: Hook): string =>
  [[command, ...args].join(' '), ...scripts.map(({ text }) => text ?? '')].join('\n');

const CAN_BLOCK = /\bexit[ (]+2\b|decision/i;

/** Whether a hook's text has a way to refuse a call, as against one that only watches. */
export const canBlock = (hook: Hook): boolean => CAN_BLOCK.test(hookText(hook));

/** Programs that do no more than their arguments say, so that a command line of them can be read. */
const PLAIN_COMMAND =
  /^\s*(?:#.*\n\s*)*(?:\w+=\S*\s+)*(?:jq|echo|printf|cat|tee|date|test|\[|if|mkdir|touch|true|osascript|notify-send|afplay|say)(?!\S)/;

/** Whether a hook's text shows what it does. */
export const isReadable = ({ type, scripts, command }: Hook): boolean =>
  type === 'command' &&
  (scripts.length > 0 ? scripts.every(({ text }) => text !== undefined) : PLAIN_COMMAND.test(command));

const NAMES_BRANCH = /--show-current|--abbrev-ref|symbolic-ref/;
const WORDS_ANSWER = /decision|hookSpecificOutput/i;

/** On the main branch such a hook refuses everything by design, and its text shows that it has no other way to answer. */
export const guardsBranchPlainly = memoized(
  (hook: Hook): boolean => isReadable(hook) && NAMES_BRANCH.test(hookText(hook)) && !WORDS_ANSWER.test(hookText(hook)),
);
