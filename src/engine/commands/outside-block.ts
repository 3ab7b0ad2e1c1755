// `blockReadsOutsideWorkingDirectories`: a command that may read outside prompts, whatever the mode and the rules.
import { changesDirectory } from '../bash/directories.js';
import type { Script } from '../bash/syntax.js';
import { readScript } from '../bash/tree/resolve.js';
import { findOutsideBlock } from '../paths/outside.js';
import type { Context, Verdict } from '../types.js';
import { operandsOf, PRINTS_ARGUMENTS, TRANSFERS } from './operands.js';
import { absolutePath } from './path-check.js';
import type { Word } from './types.js';

const INTERPRETERS = /^(python[\d.]*|node|perl|ruby|php|(ba|z|da)?sh)$/;

function readWords(words: readonly Word[], { behaviour }: Context): readonly Word[] {
  const name = words[0]?.value ?? '';
  const operands = operandsOf(words, behaviour);
  if (operands)
    return operands.access === 'read' ? operands.paths : TRANSFERS.test(name) ? operands.paths.slice(0, -1) : [];
  if (PRINTS_ARGUMENTS.test(name)) return [];
  return words
    .slice(1)
    .map((word) => ({ ...word, value: word.value.replace(/^([\w-]+=|-\w)(?=[/~.])/, '') }))
    .filter(({ value }) => value !== '/dev/null');
}

function findReason(script: Script, context: Context): string | undefined {
  const { behaviour } = context;
  const { commands, hazard } = readScript(script, context);
  if (hazard) return hazard;
  const moves = commands.filter((command) => changesDirectory(command, behaviour));
  if (moves.length > 1 || script.features.has('subshell'))
    return behaviour.has('outside-read-block-covers-subshells') ? 'a subshell or a second cd' : undefined;
  const isLost = moves.some(({ words }) => !/^\.?\//.test(words[1]?.value ?? ''));
  for (const command of commands) {
    const { words, redirects } = command;
    const name = words[0]?.value ?? '';
    const isInline = words.length === 1 || words.some(({ value }) => /^-[ce]?$/.test(value));
    if (INTERPRETERS.test(name) && isInline) return 'inline code';
    if (name === 'xargs') return 'paths that xargs is handed';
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
