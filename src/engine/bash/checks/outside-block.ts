// `blockReadsOutsideWorkingDirectories`: a command that may read outside prompts, whatever the mode and the rules.

import { findOutsideBlock } from '../../paths/outside.js';
import type { Context, Verdict } from '../../types.js';
import type { Script, Word } from '../parse/syntax.js';
import { nameOf, programNamed, programOf } from '../programs/lookup.js';
import { operandsOf } from '../programs/operands.js';
import { changesDirectory } from './directories.js';
import { absolutePath } from './files/path.js';
import { isXargs } from './rules/xargs.js';
import { analyse } from './tree/analysis.js';

const PYTHON_VERSION = /(?<=^python)[\d.]+$/;

const FLAG_BEFORE_PATH = /^([\w-]+=|-\w)(?=[/~.])/;
const INLINE_FLAG = /^-[ce]?$/;
const ANCHORED = /^\.?\//;

function readWords(words: readonly Word[], { behaviour }: Context): readonly Word[] {
  const { transfers, opensNothing } = programOf(words);
  const operands = operandsOf(words, behaviour);
  if (operands?.access === 'read') return operands.paths;
  if (operands && transfers) return operands.paths.slice(0, -1);
  if (operands || opensNothing) return [];
  return words
    .slice(1)
    .map((word) => ({ ...word, value: word.value.replace(FLAG_BEFORE_PATH, '') }))
    .filter(({ value }) => value !== '/dev/null');
}

function findReason(script: Script, context: Context): string | undefined {
  const { behaviour } = context;
  const { commands, hazard } = analyse(script, context);
  if (hazard) return hazard;
  const moves = commands.filter((command) => changesDirectory(command, behaviour));
  if (moves.length > 1 || script.features.has('subshell'))
    return behaviour.has('outside-read-block-covers-subshells') ? 'a subshell or a second cd' : undefined;
  const isLost = moves.some(({ words }) => !ANCHORED.test(words[1]?.value ?? ''));
  for (const command of commands) {
    const { words, redirects } = command;
    const name = nameOf(words);
    const isInline = words.length === 1 || words.some(({ value }) => INLINE_FLAG.test(value));
    if (programNamed(name.replace(PYTHON_VERSION, '')).takesInlineCode && isInline) return 'inline code';
    if (isXargs(words)) return 'paths that xargs is handed';
    if (isLost && !moves.includes(command) && (name === 'git' || operandsOf(words, behaviour)))
      return 'a path after cd';
    const inputs = redirects.filter(({ access, target }) => access === 'read' && target.value !== '/dev/null');
    const outside = [...readWords(words, context), ...inputs.map(({ target }) => target)]
      .map((word) => absolutePath(word, context))
      .find((file) => findOutsideBlock('read', file, context));
    if (outside) return outside;
  }
  return undefined;
}

export function judgeOutsideReads(script: Script, context: Context): Verdict | undefined {
  const by = findOutsideBlock('read', '/', context);
  const detail = by && findReason(script, context);
  return detail ? { outcome: 'ask', step: 'outside-directories', priority: 'ask-rule', by, detail } : undefined;
}
