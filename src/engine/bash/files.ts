import type { Behaviour } from '../../versions/behaviour.js';
import { FILE_EDITS, judgeOperands, judgeRedirect } from '../commands/files.js';
import { operandsOf } from '../commands/operands.js';
import { isReadOnly } from '../commands/read-only.js';
import { readDeniesOf } from '../commands/wide-denies.js';
import { findToolRule } from '../tools/names.js';
import type { Context, Verdict } from '../types.js';
import { unwrapped } from './command.js';
import { changesDirectory, contextAfter, followLeadingCd, isAnchored } from './directories.js';
import { isSafeVariable } from './spellings.js';
import { type Command, plainWord, type Redirect, type ShellWord } from './syntax.js';
import { ifDenied, safetyPrompt, strictest, when } from './verdicts.js';
import { programName, unwrap } from './wrappers.js';

const WRITE_WITH_CD = safetyPrompt('a write together with cd');

/** Of two objections, the first; a later deny counts only once it outranks a prompt. */
function firstOf(first: Verdict | undefined, second: Verdict | undefined, context: Context): Verdict | undefined {
  if (!first || first.outcome === 'deny') return first ?? second;
  return when(ifDenied(second), 'path-deny-outranks-prompt', context) ?? first;
}

export function judgeRedirects({ redirects }: Command, context: Context): Verdict | undefined {
  const connects = redirects.some(({ target }) => /^\/dev\/(tcp|udp)\//.test(target.value));
  if (connects && context.behaviour.has('network-redirects-prompt')) return safetyPrompt('a network redirect');
  return redirects
    .map(({ access, target }) => judgeRedirect(access, target, context))
    .reduce((first, second) => firstOf(first, second, context), undefined);
}

/** Older releases stopped at an objection to a command's output, and never came to what it removes. */
function hidesRemoval({ redirects }: Command, { behaviour }: Context): boolean {
  const outputs = redirects.filter(({ access }) => access === 'write');
  if (outputs.length === 0) return false;
  const isUnresolved = outputs.some(({ target }) => /^~|[*?[]/.test(target.value));
  return !behaviour.has(
    isUnresolved ? 'removal-beside-unresolved-redirect-prompts' : 'removal-beside-redirect-prompts',
  );
}

/** The words in which a release looks for paths: those behind any wrapper or variable that it sees through. */
function wordsWithPaths(command: Command, behaviour: Behaviour): readonly ShellWord[] {
  const { words, assignments, program } = command;
  const [name] = words;
  if (program || !name) return words;
  const isHidden = name.value === 'env' || assignments.some((variable) => !isSafeVariable(variable.name, behaviour));
  if (isHidden && !behaviour.has('bash-syntax-tree')) return [];
  const named = name.value.includes('/') ? words.with(0, plainWord(programName(name))) : words;
  const inner = unwrap(named, behaviour, 'env');
  return named === words || (inner !== named && behaviour.has('wrappers-by-full-path-checked')) ? inner : words;
}

export function judgeFiles(command: Command, context: Context): Verdict | undefined {
  const operands = judgeOperands(wordsWithPaths(command, context.behaviour), context);
  const redirects = command.redirects.length > 0 ? judgeRedirects(command, context) : undefined;
  if (!redirects || !operands) return operands ?? redirects;
  if (operands.step === 'critical-removal' && hidesRemoval(command, context)) return redirects;
  const isHideable = operands.outcome === 'deny' || operands.step === 'protected-path';
  return isHideable && context.behaviour.has('bash-syntax-tree')
    ? firstOf(redirects, operands, context)
    : strictest([operands, redirects]);
}

function writes(command: Command, { behaviour }: Context): boolean {
  const isOutput = ({ access, target }: Redirect): boolean =>
    access === 'write' && (target.value !== '/dev/null' || !behaviour.has('cd-allows-discarded-output'));
  const words = unwrapped(command, behaviour);
  return (FILE_EDITS.has(words[0]?.value ?? '') && !isReadOnly(words, behaviour)) || command.redirects.some(isOutput);
}

function judgeUnplacedRead(command: Command, move: Command, context: Context): Verdict | undefined {
  const { policy, behaviour } = context;
  const by = readDeniesOf(policy.rules.deny)[0] ?? findToolRule('deny', 'Read', context);
  const operands = by && operandsOf(unwrapped(command, behaviour), behaviour);
  if (!operands?.paths.some(({ value }) => !/^[/~]/.test(value)) || !behaviour.has('cd-with-read-deny-prompts'))
    return undefined;
  if (isAnchored(move) && move.after === '' && behaviour.has('anchored-cd-reads-run')) return undefined;
  return { ...safetyPrompt('a relative path beside cd, while a Read rule denies some paths'), by };
}

/** Paths are still taken from the old directory, so what would depend on the new one is put to the user. */
function judgeBesideCd(command: Command, move: Command, isLater: boolean, context: Context): Verdict | undefined {
  const moved = isLater && contextAfter(move, context);
  const deniedThere = moved && ifDenied(judgeFiles(command, moved));
  if (deniedThere && context.behaviour.has('path-rules-follow-cd')) return deniedThere;
  const here = judgeFiles(command, context);
  if (!writes(command, context))
    return here ?? (command === move ? undefined : judgeUnplacedRead(command, move, context));
  const isPreempted =
    here?.step === 'protected-path' || (here?.outcome === 'deny' && !context.behaviour.has('path-rules-follow-cd'));
  return strictest([isPreempted ? undefined : here, WRITE_WITH_CD]);
}

/** A stage of a pipeline does not know where a `cd` in another stage led. */
export function judgeCdAcrossPipes(commands: readonly Command[], context: Context): Verdict | undefined {
  const move = commands.find((command) => changesDirectory(command, context.behaviour));
  if (!move) return undefined;
  const moved = contextAfter(move, context);
  const judge = (command: Command): Verdict | undefined => {
    const deniedThere = moved && command.stage > move.stage ? ifDenied(judgeFiles(command, moved)) : undefined;
    return (
      when(deniedThere, 'path-rules-follow-cd-across-pipes', context) ??
      (writes(command, context) ? WRITE_WITH_CD : judgeUnplacedRead(command, move, context))
    );
  };
  return strictest(commands.filter(({ stage }) => stage !== move.stage).map(judge));
}

/** Gives any objection to the files that one of the commands names, given the changes of directory around it. */
export function fileJudgeOf(commands: readonly Command[], context: Context): (command: Command) => Verdict | undefined {
  const move = commands.length > 1 && commands.find((command) => changesDirectory(command, context.behaviour));
  if (!move) return (command) => judgeFiles(command, context);
  const moved = followLeadingCd(commands, context);
  if (moved) return (command) => judgeFiles(command, command === move ? context : moved);
  const later = new Set(commands.slice(commands.indexOf(move) + 1));
  return (command) => judgeBesideCd(command, move, later.has(command), context);
}

export const findDeniedFile = (commands: readonly Command[], context: Context): Verdict | undefined =>
  ifDenied(strictest(commands.map(fileJudgeOf(commands, context))));
