// The files that one command names, as operands and in redirects.

import type { Behaviour } from '../../../../versions/behaviour.js';
import { priorityOf, strictest } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import { type Command, plainWord, type Word } from '../../parse/syntax.js';
import { withoutFolder } from '../../programs/lookup.js';
import { directProgram, unwrap } from '../../programs/wrappers.js';
import { isSafeVariable } from '../rules/spellings.js';
import { ifDenied, safetyPrompt, when } from '../verdicts.js';
import { judgeOperands, judgeRedirect } from './operands.js';

const NETWORK_DEVICE = /^\/dev\/(tcp|udp)\//;
const TILDE_OR_PATTERN = /^~|[*?[]/;

/** Of two verdicts, the first; a later deny counts only once it outranks a prompt. */
function firstOf(first: Verdict | undefined, second: Verdict | undefined, context: Context): Verdict | undefined {
  if (!first || first.outcome === 'deny') return first ?? second;
  return when(ifDenied(second), 'path-deny-outranks-prompt', context) ?? first;
}

export function judgeRedirects({ redirects }: Command, context: Context): Verdict | undefined {
  const connects = redirects.some(({ target }) => NETWORK_DEVICE.test(target.value));
  if (connects && context.behaviour.has('network-redirects-prompt')) return safetyPrompt('a network redirect');
  return redirects
    .map(({ access, target }) => judgeRedirect(access, target, context))
    .reduce((first, second) => firstOf(first, second, context), undefined);
}

/** Older releases stopped at a verdict on a command's output, and never came to what it removes. */
function hidesRemoval({ redirects }: Command, { behaviour }: Context): boolean {
  const outputs = redirects.filter(({ access }) => access === 'write');
  if (outputs.length === 0) return false;
  const isUnresolved = outputs.some(({ target }) => TILDE_OR_PATTERN.test(target.value));
  return !behaviour.has(
    isUnresolved ? 'removal-beside-unresolved-redirect-prompts' : 'removal-beside-redirect-prompts',
  );
}

/** The words in which a release looks for paths: those behind any wrapper or variable that it sees through. */
function wordsWithPaths(command: Command, behaviour: Behaviour): readonly Word[] {
  const { words, assignments } = command;
  const [name] = words;
  if (directProgram(command) || !name) return words;
  const isHidden = name.value === 'env' || assignments.some((variable) => !isSafeVariable(variable.name, behaviour));
  if (isHidden && !behaviour.has('bash-syntax-tree')) return [];
  const named = name.value.includes('/') ? words.with(0, plainWord(withoutFolder(name.value))) : words;
  const inner = unwrap(named, behaviour, 'env');
  return named === words || (inner !== named && behaviour.has('wrappers-by-full-path-checked')) ? inner : words;
}

export function judgeFiles(command: Command, context: Context): Verdict | undefined {
  const operands = judgeOperands(wordsWithPaths(command, context.behaviour), context);
  const redirects = command.redirects.length > 0 ? judgeRedirects(command, context) : undefined;
  if (!redirects || !operands) return operands ?? redirects;
  if (priorityOf(operands) === 'critical-removal' && hidesRemoval(command, context)) return redirects;
  const isHideable = operands.outcome === 'deny' || priorityOf(operands) === 'protected-path';
  return isHideable && context.behaviour.has('bash-syntax-tree')
    ? firstOf(redirects, operands, context)
    : strictest([operands, redirects]);
}
