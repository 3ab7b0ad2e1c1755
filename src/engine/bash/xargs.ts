// Rules for a command that also cover it when `xargs` starts it.
import { type Behaviour, isListed } from '../../versions/behaviour.js';
import { AWKS } from '../commands/operands.js';
import { readDeniesOf } from '../commands/wide-denies.js';
import type { Context } from '../types.js';
import type { Pattern } from './patterns.js';
import { plainWord } from './syntax.js';
import { programName, unwrap } from './wrappers.js';

export const XARGS = 'xargs ';

/** Whether a pattern for a command also covers that command when `xargs`, with no flags, starts it. */
export function matchesBehindXargs(pattern: Pattern, text: string, behaviour: Behaviour): boolean {
  if (!text.startsWith(XARGS) || pattern.kind === 'exact' || !pattern.matches(text.slice(XARGS.length))) return false;
  return pattern.kind === 'prefix' || behaviour.has('wildcards-see-through-xargs');
}

/** Whether a pattern still matches once `xargs` has added its arguments. */
const isOpenEnded = (pattern: Pattern, text: string): boolean => pattern.matches(`${text.slice(XARGS.length)} x`);

/** Beside those that write, the programs that a file's name, read as a flag or a script, can make write or run something. */
const STEERABLE = new Set([...AWKS, 'ln', 'sed', 'sort', 'uniq', 'rg', 'file', 'cd', 'git diff', 'git grep']);

/** Whether what `xargs` hands over matters so much that only a rule which names `xargs` approves the text. */
export function needsOwnRule(pattern: Pattern, text: string, { policy, behaviour }: Context): boolean {
  if (!isOpenEnded(pattern, text) && behaviour.has('xargs-needs-open-ended-rule')) return true;
  const written = text.slice(XARGS.length).split(' ').map(plainWord);
  const [name = plainWord(''), next] = unwrap(written, behaviour);
  const program = name.value === 'git' ? `git ${next?.value}` : programName(name);
  const isGuarded = [policy.rules.deny, policy.rules.ask].some((rules) => readDeniesOf(rules).length > 0);
  const matters =
    STEERABLE.has(program) ||
    isListed(behaviour, 'file-writers', program) ||
    ((isGuarded || name !== written[0]) && isListed(behaviour, 'file-readers', program));
  return matters && behaviour.has('xargs-file-commands-need-own-rule');
}
