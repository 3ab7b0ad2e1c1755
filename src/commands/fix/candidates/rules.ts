// Edits that widen, narrow, remove or add a rule.

import type { Analysis } from '../../../compare/analyse.js';
import type { Comparison } from '../../../compare/comparison.js';
import type { Evaluation } from '../../../compare/evaluate.js';
import { sidesOf } from '../../../compare/moves.js';
import { exactRule, programRule, ruleText } from '../../../compare/remedy-rules.js';
import type { CheckedCall } from '../../../compare/shifts.js';
import type { Candidate } from '../../../model/fix.js';
import type { RuleList } from '../../../model/source.js';
import type { Rule, Setup, Source } from '../../../setup/types.js';
import { publicInput, publicText } from '../../../support/secrets/mask.js';
import { projectSettings } from './settings.js';

const MAX_ADDED_RULES = 8;

export const FROM_HISTORY = 'This copies text from your history into a file that others may read. Check it first.';

/** `Edit(src/**)` as `Edit(**\/src/**)`. */
export function atAnyDepth(rule: string): string | undefined {
  const widened = rule.replace(/^(\w+)\((?:\.\/)?(?![/~*])([^/]+\/\*\*)\)$/, '$1(**/$2)');
  return widened === rule ? undefined : widened;
}

export function widenedAllow({ text, origin }: Rule): Candidate[] {
  const value = atAnyDepth(text);
  if (!value) return [];
  const edits = [{ op: 'set', path: origin.path, value }] as const;
  return [
    {
      action: 'widen',
      summary: `Widen the allow rule ${text} to ${value}`,
      file: origin.file,
      edits,
      caution: 'It allows a folder of that name at any depth.',
    },
  ];
}

const CHAIN_CAUTION = "A hook's allow approves a whole chain of commands, so the hook must check all of it.";

const PLAIN_WORDS = /^[\w ./:=@+-]+$/;

/** Rules for the commands that a blanket rule stopped on `from` as well, so that those stay stopped. */
function narrowerRules(rule: Rule, { evaluations, comparison }: Analysis): string[] {
  const prefix = /^([^*]*?)[ :]?\*$/.exec(rule.content ?? '*')?.[1];
  if (rule.tool !== 'Bash' || !prefix) return [];
  const length = prefix.split(' ').length + 2;
  const rules = evaluations.flatMap(({ call, courses }) => {
    const words = String(call.input.command).split(' ').slice(0, length).join(' ');
    const stopped = sidesOf(courses[0].timeline, comparison.range)[0].by === rule;
    const isFit = words.startsWith(`${prefix} `) && PLAIN_WORDS.test(words) && publicText(words, call) === words;
    return stopped && isFit ? ruleText('Bash', `${words} *`) : [];
  });
  return [...new Set(rules)].slice(0, MAX_ADDED_RULES);
}

/** A rule now overrules a hook that approves some of its calls. No hook sees an `@file` read, so a Read rule stays. */
export function yieldsToHook(rule: Rule, analysis: Analysis): Candidate[] {
  if (rule.tool === 'Read') return [];
  const { list, text, origin } = rule;
  const chains = rule.tool === 'Bash' ? ` ${CHAIN_CAUTION}` : '';
  const removal = { op: 'remove', path: origin.path } as const;
  const remove: Candidate = {
    action: 'remove',
    summary: `Remove the ${list} rule ${text}, so that the hook owns the policy`,
    file: origin.file,
    edits: [removal],
    caution: `The hook must then itself ${list} what it does not approve.${chains}`,
  };
  const narrower = narrowerRules(rule, analysis);
  if (narrower.length === 0) return [remove];
  const narrow: Candidate = {
    action: 'narrow',
    summary: `Narrow the ${list} rule ${text} to ${narrower.join(', ')}`,
    file: origin.file,
    edits: [...narrower.map((value) => ({ op: 'append', path: origin.path.slice(0, -1), value }) as const), removal],
    caution: `Add any other form that must stay stopped.${chains}`,
  };
  return [narrow, remove];
}

/** Beside the rule that a finding is about, or else in the project's settings. */
function withRules(
  action: string,
  list: RuleList,
  texts: readonly string[],
  { source, setup, caution }: { readonly source?: Source; readonly setup: Setup; readonly caution?: string },
): Candidate[] {
  const rules = [...new Set(texts)].slice(0, MAX_ADDED_RULES);
  if (rules.length === 0) return [];
  const beside = source && ['project', 'local', 'user'].includes(source.origin.scope);
  return [
    {
      action,
      summary: `Add the ${list} ${rules.length > 1 ? 'rules' : 'rule'} ${rules.join(', ')}`,
      file: beside ? source.origin.file : projectSettings(setup),
      edits: rules.map((value) => ({ op: 'append', path: ['permissions', list], value })),
      caution,
    },
  ];
}

/** A rule for a generated call would mend that one example and hide the finding, so only real calls get one. */
export function exactRules(
  list: RuleList,
  calls: readonly CheckedCall[],
  source: Source | undefined,
  setup: Setup,
): Candidate[] {
  const real = calls.filter(({ origin, event }) => origin !== 'generated' && !event);
  const rules = real.flatMap((call) => {
    const rule = exactRule(call, setup.options);
    const hasNoSecret = rule === exactRule({ ...call, input: publicInput(call) }, setup.options);
    return rule && hasNoSecret ? rule : [];
  });
  const cautions = [
    list === 'allow' && 'These calls then run without a prompt.',
    real.some(({ origin }) => origin === 'history') && FROM_HISTORY,
  ];
  return withRules(`add-${list}`, list, rules, {
    source,
    setup,
    caution: cautions.filter(Boolean).join(' ') || undefined,
  });
}

/** Allow rules for the programs that prompt only for want of one. */
export function programRules(
  evaluations: readonly Evaluation<CheckedCall>[],
  source: Source | undefined,
  { setup, range }: Comparison,
): Candidate[] {
  const rules = evaluations.flatMap(
    ({ call, courses }) => programRule(call, sidesOf(courses[0].timeline, range)[1]) ?? [],
  );
  const caution = 'These programs then run without a prompt, with any arguments.';
  return withRules('allow-program', 'allow', rules, { source, setup, caution });
}
