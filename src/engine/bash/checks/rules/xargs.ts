// How rules meet a command that `xargs` starts. Its flags and what it may start are in changelog-data/programs.

import { type Behaviour, isListed } from '../../../../versions/behaviour.js';
import { readRulesOf } from '../../../paths/rules.js';
import type { Context, Verdict } from '../../../types.js';
import { type Command, plainWord, type Word } from '../../parse/syntax.js';
import { fullNameOf, nameOf, programNamed, programOf, withoutFolder } from '../../programs/lookup.js';
import { unwrap } from '../../programs/wrappers.js';
import type { Pattern } from './patterns.js';

export const XARGS = 'xargs';

export const isXargs = (words: readonly Word[]): boolean => nameOf(words) === XARGS;

/** Whether deny and ask rules reach the command behind it, whatever its flags. */
export const guardsSeePastXargs = (words: readonly Word[], behaviour: Behaviour): boolean =>
  isXargs(words) && behaviour.has('rules-see-through-xargs-flags');

/** What follows `xargs` in a command's text, flags included. */
export const textBehindXargs = (text: string): string | undefined =>
  text.startsWith('xargs ') ? text.slice(XARGS.length + 1) : undefined;

/** Whether a pattern for a command also covers that command when `xargs`, with no flags, starts it. */
export function matchesBehindXargs(pattern: Pattern, started: string | undefined, behaviour: Behaviour): boolean {
  if (started === undefined || pattern.kind === 'exact' || !pattern.matches(started)) return false;
  return pattern.kind === 'prefix' || behaviour.has('wildcards-see-through-xargs');
}

/** Whether what `xargs` hands over matters so much that only a rule which names `xargs` approves the command. */
export function needsOwnRule(pattern: Pattern, started: string, { policy, behaviour }: Context): boolean {
  const matchesWithMore = pattern.matches(`${started} x`);
  if (!matchesWithMore && behaviour.has('xargs-needs-open-ended-rule')) return true;
  const written = started.split(' ').map(plainWord);
  const words = unwrap(written, behaviour);
  const program = withoutFolder(fullNameOf(words));
  const isGuarded = [policy.rules.deny, policy.rules.ask].some((rules) => readRulesOf(rules).length > 0);
  const hidesSubcommand = programOf(words).hasSubcommands && words[1]?.value.startsWith('-');
  const matters =
    hidesSubcommand ||
    programNamed(XARGS).wrapper?.steers?.includes(program) ||
    isListed(behaviour, 'file-writers', program) ||
    ((isGuarded || words !== written) && isListed(behaviour, 'file-readers', program));
  return matters && behaviour.has('xargs-file-commands-need-own-rule');
}

/** The files that `xargs` hands to a reader may be denied ones, so it prompts unless a rule approves it. */
export function judgeXargsReads({ words }: Command, hasRule: () => boolean, context: Context): Verdict | undefined {
  const { policy, behaviour } = context;
  const by = isXargs(words) && readRulesOf(policy.rules.deny)[0];
  if (!by || hasRule()) return undefined;
  const started = words.slice(1).find(({ value }) => /^[a-z]/.test(value))?.value ?? '';
  if (!isListed(behaviour, 'file-readers', started)) return undefined;
  if (!behaviour.has(started === 'wc' ? 'xargs-wc-with-read-deny-prompts' : 'xargs-with-read-deny-prompts'))
    return undefined;
  return { outcome: 'ask', step: 'no-rule', by, detail: `xargs ${started} may read a denied file` };
}
