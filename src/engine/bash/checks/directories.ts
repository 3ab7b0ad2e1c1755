import { asInRule } from '../../../support/paths.js';
import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import { inWorkingDirectories } from '../../paths/access.js';
import { pathsOf, resolveArgument } from '../../paths/location.js';
import type { Context } from '../../types.js';
import type { Command } from '../parse/syntax.js';
import { nameOf } from '../programs/lookup.js';
import { unwrap } from '../programs/wrappers.js';
import { XARGS } from './rules/xargs.js';

export const changesDirectory = (command: Command, behaviour: Behaviour): boolean =>
  isListed(behaviour, 'directory-changers', nameOf(unwrap(command.words, behaviour)));

/**
 * `cd` to the working directory, spelt just so or as Git Bash does.
 * Rules never meet it, even where hooks do, as in `cd /project; make`.
 */
export const isIdleCd = ({ words, assignments }: Command, { cwd }: Context): boolean =>
  assignments.length === 0 &&
  words.length === 2 &&
  words[0]?.raw === 'cd' &&
  [cwd, asInRule(cwd)].includes(words[1]?.raw ?? '');

function targetOf({ words }: Command): string | undefined {
  const [name, target] = words;
  return words.length === 2 && name?.value === 'cd' && !target?.dynamic ? target?.value : undefined;
}

function staysPut(move: Command, { cwd, setup, behaviour }: Context): boolean {
  const target = targetOf(move) ?? '';
  const { isAbsolute, resolve } = pathsOf(setup);
  if (!(isAbsolute(target) || target.startsWith('.')) || resolve(cwd, target) !== cwd) return false;
  return behaviour.has(isAbsolute(target) ? 'cd-in-place-before-git' : 'cd-dot-before-git');
}

export function runsGitElsewhere(commands: readonly Command[], moves: readonly Command[], context: Context): boolean {
  const isGit = (command: Command): boolean => nameOf(unwrap(command.words, context.behaviour, XARGS)) === 'git';
  return moves.length > 0 && commands.some(isGit) && !moves.every((move) => staysPut(move, context));
}

/** The context after a `cd`, when its target is written out. */
export function contextAfter(move: Command, context: Context): Context | undefined {
  const target = targetOf(move);
  if (!target || target === '-') return undefined;
  return { ...context, cwd: resolveArgument(target, context), startCwd: context.startCwd ?? context.cwd };
}

/** Whether a `cd` names its target from the root or from `.`, and never climbs, so that CDPATH and links have no say. */
export function isAnchored(move: Command, { setup }: Context): boolean {
  const target = targetOf(move) ?? '';
  const parts = target.split('/');
  return (pathsOf(setup).isAbsolute(target) || parts[0] === '.') && !parts.includes('..');
}

/** The context after `cd /path && …` or `cd ./path && …` within the working directories, the only cd that releases follow. */
export function followLeadingCd(commands: readonly Command[], context: Context): Context | undefined {
  const [first] = commands;
  if (!first || !isAnchored(first, context) || first.after === '#') return undefined;
  const isCertain = commands.every(({ after }, i) => i === 0 || after === '&&' || after === '|');
  const moved = isCertain ? contextAfter(first, context) : undefined;
  return moved && inWorkingDirectories(moved.cwd, context) && context.behaviour.has('leading-cd-is-followed')
    ? moved
    : undefined;
}
