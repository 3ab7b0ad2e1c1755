// The files of commands that share a line with a change of directory.

import { readRulesOf } from '../../paths/rules.js';
import { priorityOf, strictest } from '../../precedence.js';
import { findToolRule } from '../../tools/names.js';
import type { Context, Verdict } from '../../types.js';
import type { Command, Redirect, Word } from '../parse/syntax.js';
import { programOf } from '../programs/lookup.js';
import { operandsOf } from '../programs/operands.js';
import { isReadOnly } from '../programs/read-only.js';
import { unwrap } from '../programs/wrappers.js';
import { changesDirectory, contextAfter, followLeadingCd, isAnchored } from './directories.js';
import { judgeFiles } from './files/command.js';
import { ifDenied, safetyPrompt, when } from './verdicts.js';

const WRITE_WITH_CD = safetyPrompt('a write together with cd');

function writes(command: Command, { behaviour }: Context): boolean {
  const isOutput = ({ access, target }: Redirect): boolean =>
    access === 'write' && (target.value !== '/dev/null' || !behaviour.has('cd-allows-discarded-output'));
  const words = unwrap(command.words, behaviour);
  if (command.redirects.some(isOutput)) return true;
  if (programOf(words).acceptedEdit) return !isReadOnly(words, behaviour);
  const operands = operandsOf(words, behaviour);
  return operands?.access === 'write' && operands.paths.length > 0;
}

/** Whether a line only reads, with every word spelt out, after it opens with a `cd` to a folder that is there. */
function onlyReadsAfter(move: Command, line: readonly Command[], context: Context): boolean {
  const { behaviour, setup } = context;
  const target = move.words[1];
  if (move.after !== '' || !isAnchored(move, context) || target?.raw !== target?.value) return false;
  const mayExpand = ({ glob, dynamic, value }: Word): boolean => glob || dynamic || value.startsWith('=');
  const readsPlainly = ({ words, rebuilt }: Command): boolean =>
    !rebuilt && !words.some(mayExpand) && isReadOnly(words, behaviour);
  return line.every(readsPlainly) && setup.files.kind(contextAfter(move, context)?.cwd ?? '') === 'directory';
}

type Judge = (command: Command) => Verdict | undefined;

/** Under a Read deny rule, a relative path prompts, as the release cannot tell which folder it is in. */
function unplacedReadJudge(move: Command, line: readonly Command[], context: Context): Judge {
  const { policy, behaviour } = context;
  const by = readRulesOf(policy.rules.deny)[0] ?? findToolRule('deny', 'Read', context);
  let isExempt: boolean | undefined;
  return (command) => {
    const operands = by && command !== move ? operandsOf(unwrap(command.words, behaviour), behaviour) : undefined;
    if (!operands?.paths.some(({ value }) => !/^[/~]/.test(value)) || !behaviour.has('cd-with-read-deny-prompts'))
      return undefined;
    isExempt ??= onlyReadsAfter(move, line, context) && behaviour.has('anchored-cd-reads-run');
    if (isExempt) return undefined;
    return { ...safetyPrompt('a relative path beside cd, while a Read rule denies some paths'), by };
  };
}

/** Paths are still taken from the old directory, so what would depend on the new one is put to the user. */
function judgeBesideCd(
  command: Command,
  moved: Context | undefined,
  judgeRead: Judge,
  context: Context,
): Verdict | undefined {
  const deniedThere = moved && ifDenied(judgeFiles(command, moved));
  if (deniedThere && context.behaviour.has('path-rules-follow-cd')) return deniedThere;
  const here = judgeFiles(command, context);
  if (!writes(command, context)) return here ?? judgeRead(command);
  const isPreempted =
    priorityOf(here) === 'protected-path' ||
    (here?.outcome === 'deny' && !context.behaviour.has('path-rules-follow-cd'));
  return strictest([isPreempted ? undefined : here, WRITE_WITH_CD]);
}

/** In a pipeline, every command counts as beside a `cd`: even one that its own stage followed, or that goes nowhere. */
export function judgeCdAcrossPipes(commands: readonly Command[], context: Context): Verdict | undefined {
  const move = commands.find((command) => changesDirectory(command, context.behaviour));
  if (!move) return undefined;
  const moved = contextAfter(move, context);
  const judgeRead = unplacedReadJudge(move, commands, context);
  const judge: Judge = (command) => {
    const deniedThere = moved && command.stage > move.stage ? ifDenied(judgeFiles(command, moved)) : undefined;
    return (
      when(deniedThere, 'path-rules-follow-cd-across-pipes', context) ??
      (writes(command, context) ? WRITE_WITH_CD : judgeRead(command))
    );
  };
  return strictest(commands.filter((command) => !changesDirectory(command, context.behaviour)).map(judge));
}

/** Gives what stops the files that one of the commands names, given the changes of directory around it. */
export function fileJudgeOf(commands: readonly Command[], context: Context): Judge {
  const move = commands.length > 1 && commands.find((command) => changesDirectory(command, context.behaviour));
  if (!move) return (command) => judgeFiles(command, context);
  const followed = followLeadingCd(commands, context);
  if (followed) return (command) => judgeFiles(command, command === move ? context : followed);
  const later = new Set(commands.slice(commands.indexOf(move) + 1));
  const moved = contextAfter(move, context);
  const judgeRead = unplacedReadJudge(move, commands, context);
  return (command) => judgeBesideCd(command, later.has(command) ? moved : undefined, judgeRead, context);
}

export const findDeniedFile = (commands: readonly Command[], context: Context): Verdict | undefined =>
  ifDenied(strictest(commands.map(fileJudgeOf(commands, context))));
