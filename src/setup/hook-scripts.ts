import path from 'node:path';
import type { Files } from '../support/files.js';
import { resolveWritten } from './locations.js';
import { readIfAble } from './reading.js';
import type { Hook, SetupOptions } from './types.js';

const MAX_SCRIPT_CHARACTERS = 256 * 1024;
const MAX_SCRIPTS = 16;
const MAX_WORDS = 200;

const WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|<>()"'])+/g;
const VARIABLE = /\$(?:\{(\w+)(?::?-[^}$]*)?\}|(\w+))/g;
const REPOSITORY_ROOT = /\$\((?:git rev-parse --show-toplevel|pwd)[^()]*\)/g;
const REDIRECT = />\s*[^\s;&|<>()]+/g;
const SCRIPT_NAME = /\.(?:[bz]?a?sh|py|[cm]?[jt]s|rb|pl|php|ps1|lua|jq|awk)$/;

/** The programs that a hook's command line names by path: what is named like a script or may be run, never data. */
export function scriptsOf(
  { command, args, env }: Pick<Hook, 'command' | 'args' | 'env'>,
  options: SetupOptions,
  files: Files,
): Hook['scripts'] {
  const { project, home } = options;
  const variables = new Map(Object.entries({ HOME: home, PWD: project, CLAUDE_PROJECT_DIR: project, ...env }));
  const line = command.replace(REPOSITORY_ROOT, '${CLAUDE_PROJECT_DIR}').replace(REDIRECT, '');
  const words = args ? [command, ...args] : (line.match(WORD) ?? []).map((word) => word.replace(/["']/g, ''));
  const found = new Set<string>();
  for (const [position, written] of words.slice(0, MAX_WORDS).entries()) {
    if (/[\n*?`=]|:\/\/|^-/.test(written)) continue;
    const word = written.replace(VARIABLE, (whole, braced, bare) => variables.get(braced ?? bare) ?? whole);
    const isPath = /[\\/]/.test(word);
    if (word.includes('$') || !(isPath || SCRIPT_NAME.test(word))) continue;
    const file = resolveWritten(word, options);
    const kind = files.kind(file);
    const isProgram =
      SCRIPT_NAME.test(word) || position === 0 || kind === 'executable' || /hooks[\\/][^.]+$/.test(word);
    if (isProgram && kind !== 'directory' && (kind || (isPath && !/\s/.test(written)))) found.add(path.normalize(file));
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
