import type { RuleList } from '../../../../model/source.js';
import type { Rule } from '../../../../setup/types.js';
import type { Behaviour } from '../../../../versions/behaviour.js';
import { perList } from '../../../per-list.js';
import type { Context, Verdict } from '../../../types.js';
import type { Command } from '../../parse/syntax.js';
import { directProgram } from '../../programs/wrappers.js';
import { firstVerdict } from '../verdicts.js';
import { indexRules, type Pattern, type RuleIndex, squeezeBlanks } from './patterns.js';
import { matchAsAllow, matchAsGuard } from './spellings.js';
import { matchesBehindXargs, needsOwnRule, textBehindXargs } from './xargs.js';

const EXTRA_BLANKS = /\t| {2}/;

export type Guard = 'deny' | 'ask';

const indexOf = perList(indexRules);

export const rulesOf = (list: RuleList, { policy }: Context): RuleIndex => indexOf(list, policy);

export const ruleVerdict = (by: Rule | undefined, detail?: string): Verdict | undefined =>
  by && { outcome: by.list, step: `${by.list}-rule`, by, detail };

/** `NODE_ENV*` against `NODE_ENV=test anything`. */
function coversOnlyName({ stem, kind }: Pattern, text: string, behaviour: Behaviour): boolean {
  return (
    kind === 'wildcard' && /^\w+=/.test(text) && /^\w+$/.test(stem) && behaviour.has('attached-wildcards-approve-less')
  );
}

/** The first rule of a list that matches a text. */
export function matchText(list: RuleList, text: string, context: Context): Rule | undefined {
  const { behaviour } = context;
  const index = rulesOf(list, context);
  let hit = index
    .near(text)
    .find(({ pattern }) => pattern.matches(text) && !(list === 'allow' && coversOnlyName(pattern, text, behaviour)));
  if (!hit && EXTRA_BLANKS.test(text)) {
    const squeezed = squeezeBlanks(text);
    hit = index.near(squeezed).find(({ pattern }) => pattern.kind !== 'exact' && pattern.matches(squeezed));
    if (hit && !behaviour.has('rules-ignore-extra-blanks')) return undefined;
  }
  const started = hit ? undefined : textBehindXargs(text);
  if (started === undefined) return hit?.rule;
  hit = index.near(started).find(({ pattern }) => matchesBehindXargs(pattern, started, behaviour));
  return hit && list === 'allow' && needsOwnRule(hit.pattern, started, context) ? undefined : hit?.rule;
}

/** The rule that spells out a whole text. A wildcard never counts here, as it could span operators. */
export function matchExactly(list: RuleList, text: string, context: Context): Verdict | undefined {
  return ruleVerdict(rulesOf(list, context).spelledOut.get(text));
}

/** The deny or ask rule that spells out a text, which comes before any with a wildcard. */
export const matchGuardExactly = (text: string, context: Context): Verdict | undefined =>
  matchExactly('deny', text, context) ?? matchExactly('ask', text, context);

export function matchCommand(list: RuleList, command: Command, context: Context): Verdict | undefined {
  const index = rulesOf(list, context);
  if (index.isEmpty) return undefined;
  const program = directProgram(command);
  if (program && index.near(program).length === 0) return undefined;
  const trySpellings = list === 'allow' ? matchAsAllow : matchAsGuard;
  const rule = trySpellings(command, context.behaviour, (text) => matchText(list, text, context));
  return rule && ruleVerdict(rule, command.text);
}

export const matchAny = (list: Guard, commands: readonly Command[], context: Context): Verdict | undefined =>
  firstVerdict(commands, (command) => matchCommand(list, command, context));
