// How deny and ask rules meet several commands at once, as `curl * | sh` and `* && *` do.

import { priorityOf } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import { makeCommand } from '../../parse/command.js';
import { QUOTED_OR_COMMENT } from '../../parse/quoting.js';
import { parseScript, withoutSpans } from '../../parse/script.js';
import { type Command, plainWord, respelt, type Script } from '../../parse/syntax.js';
import { firstVerdict, when } from '../verdicts.js';
import { type Guard, matchCommand, matchExactly, matchText, rulesOf, ruleVerdict } from './match.js';

/** One command of several: a blank on each side of an operator, one for a line break, and no redirects. */
function joined(first: Command, rest: readonly Command[]): Command {
  const tail = rest.map(({ after, text }) => (after === '\n' ? text : `${after} ${text}`)).join(' ');
  const last = first.words.at(-1) ?? plainWord('');
  return makeCommand(first, {
    words: [...first.words.slice(0, -1), respelt(last, `${last.raw} ${tail}`.trim(), last.gap)],
  });
}

/** Only a rule that spells out the line sees its comments, and the redirects and heredocs of its outermost commands. */
function matchAsWritten(list: Guard, source: string, context: Context): Verdict | undefined {
  if (!matchText(list, source, context)) return undefined;
  const bare = withoutSpans(source, parseScript(source).outerRedirects).replace(QUOTED_OR_COMMENT, (piece) =>
    piece.startsWith('#') ? '' : piece,
  );
  return matchExactly(list, source, context) ?? ruleVerdict(matchText(list, bare.trim(), context));
}

export function matchLine(
  list: Guard,
  source: string,
  commands: readonly Command[],
  context: Context,
): Verdict | undefined {
  if (rulesOf(list, context).isEmpty) return undefined;
  const [first, ...rest] = commands.filter(({ within, text }) => !within && text !== '');
  const isFlat = commands.every(({ within }) => !within || within === 'substitution');
  const asWritten = isFlat && rest.length > 0 ? undefined : matchAsWritten(list, source.trim(), context);
  return asWritten ?? (first && rest.length > 0 ? matchCommand(list, joined(first, rest), context) : undefined);
}

/** A loop or condition that a release does not look into counts as one command, which `for *` matches. */
export const matchBlock = (list: Guard, { blocks }: Script, context: Context): Verdict | undefined =>
  firstVerdict(blocks, (block) => ruleVerdict(matchText(list, block, context)));

/** Rules are tried on a whole line only when it would prompt for its structure, its pipes or its files. */
export function orGuardOnLine(
  verdict: Verdict,
  source: string,
  commands: readonly Command[],
  context: Context,
): Verdict {
  const priority = priorityOf(verdict);
  if (verdict.outcome !== 'ask' || priority === 'ask-rule' || priority === 'not-plain') return verdict;
  const guard = matchLine('deny', source, commands, context) ?? matchLine('ask', source, commands, context);
  return when(guard, 'guards-outrank-structure', context) ?? verdict;
}
