// Where path denies reach beyond the operands of known file commands.

import type { Rule } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { isListed } from '../../versions/behaviour.js';
import { type Access, isWithin, resolveArgument } from '../paths/location.js';
import type { Context, Verdict } from '../types.js';
import { isRecursive, type Operands, PRINTS_ARGUMENTS } from './operands.js';
import { absolutePath, denial, firstObjection } from './path-check.js';
import type { Word } from './types.js';

const ALWAYS_RECURSIVE = /^(rg|git grep|git diff)( |$)/;

/** Any argument, or its part after `--flag=`, `-f`, `NAME=`, `@` or `HEAD:`, that a deny rule covers. */
export const findDeniedArgument = (access: Access, args: readonly Word[], context: Context): Verdict | undefined =>
  firstObjection(args, (word) => {
    const value = word.value.replace(/^([^=:]*[=:]|--.*|-.?|@)/s, '');
    return value ? denial(access, absolutePath({ ...word, value }, context), context) : undefined;
  });

function searchedFolders(words: readonly Word[], { paths }: Operands, context: Context): string[] {
  const name = `${words[0]?.value} ${words[1]?.value}`;
  const hasFlag = /^([ef]?grep|cp|diff) /.test(name) && isRecursive(words);
  if (!hasFlag && !ALWAYS_RECURSIVE.test(name)) return [];
  if (paths.length === 0) return name === 'git grep' ? [context.cwd] : [];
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

export const readDeniesOf = memoized((rules: readonly Rule[]) =>
  rules.filter(({ tool, content }) => tool === 'Read' && content),
);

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
  const rules = readDeniesOf(policy.rules.deny);
  if (rules.length === 0 || PRINTS_ARGUMENTS.test(words[0]?.value ?? '')) return undefined;
  if (isListed(behaviour, 'unchecked-commands', words[0]?.value ?? '')) return undefined;
  const args = operands ? words.filter(({ value }) => /^--.*=/.test(value)) : words.slice(1);
  const hint = mayMatch(rules);
  const denied = findDeniedArgument(
    'read',
    args.filter(({ value }) => hint.test(value)),
    context,
  );
  const searched = firstObjection(operands ? searchedFolders(words, operands, context) : [], (folder) => {
    const by = rules.find((rule) => isWithin(folder, stemOf(rule, context), setup));
    return by && { outcome: 'ask', step: 'deny-rule', by, detail: `${folder} may hold a denied file` };
  });
  const verdict = denied ?? searched;
  return verdict && behaviour.has('read-denies-cover-every-argument') ? verdict : undefined;
}
