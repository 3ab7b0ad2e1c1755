import type { Call } from '../../../model/call.js';

/** Programs whose arguments only mention another program's name. */
const MENTIONS = /^(echo|grep|rg|man|which|git|npm|docker)$/;

/** A quoted text is an argument, unless a shell is given it to run. */
const QUOTED_TEXT = /(?<!(?:sh -c|eval) )(["'])[^"' ]* [^"']*\1/g;

function runsInOrder(words: readonly string[], program: string, wanted: readonly string[]): boolean {
  let position = words.findIndex((word) => word === program || word.endsWith(`/${program}`));
  if (position < 0 || (position > 0 && MENTIONS.test(words[0] ?? ''))) return false;
  return wanted.every((word) => {
    position = words.indexOf(word, position + 1);
    return position >= 0;
  });
}

/** Whether one part of a command holds all of a pattern's words, in order: `git -C . push` for `git push *`. */
export function isRespelling(pattern: string, { tool, input }: Call): boolean {
  const [program, ...wanted] = pattern.replace(/:\*$/, '').match(/[^\s*]+/g) ?? [];
  if (tool !== 'Bash' || !program) return false;
  return String(input.command)
    .replace(QUOTED_TEXT, '')
    .replace(/["'\\()]/g, '')
    .split(/[;&|\n]/)
    .some((part) => runsInOrder(part.match(/\S+/g) ?? [], program, wanted));
}
