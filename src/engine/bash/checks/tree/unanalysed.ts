import { strictest } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import { parseScript } from '../../parse/script.js';
import type { Command, Script } from '../../parse/syntax.js';
import { findDeniedFile } from '../beside-cd.js';
import { matchBlock, matchLine } from '../rules/line.js';
import { type Guard, matchAny, matchExactly } from '../rules/match.js';
import { safetyPrompt, when } from '../verdicts.js';

// Rules against a command that a release does not analyse in full. Their reach grew: from the start of the text,
// to each command at the top level, to every command however deep.

const hasComputedPrefix = ({ assignments, words }: Command): boolean =>
  words.length > 0 && assignments.some(({ value }) => value?.dynamic);

function matchStart(list: Guard, { source, commands }: Script, context: Context): Verdict | undefined {
  const first = commands.find(({ within }) => within !== 'substitution');
  const leads = first && !first.within && /^#?$/.test(first.after) && !hasComputedPrefix(first);
  return matchLine(list, source, commands, context) ?? (leads ? matchAny(list, [first], context) : undefined);
}

function matchAskOrExact(script: Script, commands: readonly Command[], context: Context): Verdict | undefined {
  return (
    when(matchStart('ask', script, context), 'ask-rules-reach-unchecked-commands', context) ??
    matchExactly('allow', script.source.trim(), context) ??
    when(
      matchAny('ask', commands, context) ?? matchBlock('ask', script, context),
      'guards-outrank-structure',
      context,
    ) ??
    matchExactly('ask', script.source.trim(), context)
  );
}

function matchBesideHeredoc({ commands: [command, ...more] }: Script, context: Context): Verdict | undefined {
  if (command?.heredoc === undefined || more.length > 0) return undefined;
  const verdict = strictest(
    (['deny', 'ask', 'allow'] as const).map((list) => matchExactly(list, command.text, context)),
  );
  return verdict && !context.behaviour.has('exact-rules-count-redirects') ? verdict : undefined;
}

const isTopLevel = ({ within, after }: Command): boolean => !within && after !== '!';

/** For a command line whose syntax the release gave up on. */
export function matchOpaque(script: Script, context: Context): Verdict | undefined {
  const hidesSome = script.commands.some(hasComputedPrefix) && !context.behaviour.has('rules-unquote-arguments');
  const commands = hidesSome ? script.commands.filter((command) => !hasComputedPrefix(command)) : script.commands;
  return (
    matchStart('deny', script, context) ??
    when(
      matchAny('deny', commands.filter(isTopLevel), context) ?? matchBlock('deny', script, context),
      'deny-rules-reach-unchecked-chains',
      context,
    ) ??
    when(matchAny('deny', commands, context), 'guards-outrank-structure', context) ??
    matchBesideHeredoc(script, context) ??
    matchAskOrExact(script, commands, context)
  );
}

/** For one that was understood, but holds a command such as `eval`. */
export function matchHazardous(script: Script, commands: readonly Command[], context: Context): Verdict | undefined {
  const files = findDeniedFile(commands, context);
  return (
    matchStart('deny', script, context) ??
    matchAny('deny', commands, context) ??
    when(files, 'path-rules-reach-subshells', context) ??
    when(files, 'denies-cover-unchecked-arguments', context) ??
    matchAskOrExact(script, commands, context)
  );
}

/** Each stage of a pipeline is parsed anew, which fails when a backslash is left at its edge. */
export function judgeContinued({ stages, continued }: Script, stage: number, context: Context): Verdict | undefined {
  const edge = continued.get(stage);
  if (!edge) return undefined;
  const { behaviour } = context;
  const script = parseScript(edge === 'opens' ? `\\\n${stages[stage]}` : `${stages[stage]} \\\n`);
  const losesLine =
    script.commands.some(({ redirects }) => redirects.length > 0) && !behaviour.has('pipelines-keep-line-breaks');
  if (edge === 'opens' && !losesLine && !behaviour.has('leading-continuation-prompts')) return undefined;
  return (
    when(findDeniedFile(script.commands, context), 'path-rules-reach-subshells', context) ??
    matchOpaque(script, context) ??
    safetyPrompt('a backslash and a line break beside a pipe')
  );
}
