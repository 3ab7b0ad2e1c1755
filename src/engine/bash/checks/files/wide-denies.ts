// Where path denies reach beyond the operands of known file commands.

import type { Rule } from '../../../../setup/types.js';
import { memoized } from '../../../../support/memo.js';
import { isListed } from '../../../../versions/behaviour.js';
import { type Access, isWithin, resolveArgument } from '../../../paths/location.js';
import { readRulesOf } from '../../../paths/rules.js';
import type { Context, Verdict } from '../../../types.js';
import type { Word } from '../../parse/syntax.js';
import { fullNameOf, nameOf, programOf } from '../../programs/lookup.js';
import type { Operands } from '../../programs/operands.js';
import { firstVerdict, when } from '../verdicts.js';
import { absolutePath, denial } from './path.js';

const BEFORE_PATH = /^([^=:]*[=:]|--.*|-.?|@)/s;
const FLAG_WITH_VALUE = /^--.*=/;

/** Any argument, or its part after `--flag=`, `-f`, `NAME=`, `@` or `HEAD:`, that a deny rule covers. */
export const findDeniedArgument = (access: Access, args: readonly Word[], context: Context): Verdict | undefined =>
  firstVerdict(args, (word) => {
    const value = word.value.replace(BEFORE_PATH, '');
    return value ? denial(access, absolutePath({ ...word, value }, context), context) : undefined;
  });

function searchedFolders(words: readonly Word[], { paths, searches }: Operands, context: Context): string[] {
  if (!searches) return [];
  if (paths.length === 0) return fullNameOf(words) === 'git grep' ? [context.cwd] : [];
  return paths.map((path) => absolutePath(path, context));
}

/** The fixed part of a rule's path, before any wildcard. */
function stemOf({ content = '', root }: Rule, context: Context): string {
  const fixed = content.replace(/[*?[].*/s, '');
  const cwd = context.startCwd ?? context.cwd;
  return resolveArgument(
    fixed.replace(/^\/\/?/, (anchor) => (anchor === '/' ? `${root}/` : '/')),
    { ...context, cwd },
  );
}

/** Spares most arguments a look-up: a path that a rule covers holds the rule's last plain piece of text. */
const mayMatch = memoized((rules: readonly Rule[]) => {
  const pieces = rules.map(({ content = '' }) => content.replace(/\[.*/s, '').match(/\w+/g)?.at(-1) ?? '');
  return new RegExp(pieces.join('|'), 'i');
});

export function judgeEveryArgument(
  words: readonly Word[],
  operands: Operands | undefined,
  context: Context,
): Verdict | undefined {
  const { policy, setup, behaviour } = context;
  const rules = readRulesOf(policy.rules.deny);
  if (rules.length === 0 || programOf(words).opensNothing) return undefined;
  if (isListed(behaviour, 'unchecked-commands', nameOf(words))) return undefined;
  const args = operands ? words.filter(({ value }) => FLAG_WITH_VALUE.test(value)) : words.slice(1);
  const hint = mayMatch(rules);
  const denied = findDeniedArgument(
    'read',
    args.filter(({ value }) => hint.test(value)),
    context,
  );
  const searched = firstVerdict(operands ? searchedFolders(words, operands, context) : [], (folder) => {
    const by = rules.find((rule) => isWithin(folder, stemOf(rule, context), setup));
    return by && { outcome: 'ask', step: 'deny-rule', by, detail: `${folder} may hold a denied file` };
  });
  return when(denied ?? searched, 'read-denies-cover-every-argument', context);
}
