// Edits that might undo a finding. None is offered before a trial has shown what it does.
import type { Analysis } from '../../../compare/analyse.js';
import { evaluationsOf, type Grouped } from '../../../compare/findings.js';
import type { CheckedCall } from '../../../compare/shifts.js';
import type { Candidate } from '../../../model/fix.js';
import { conditionRewrites, matcherRewrites } from './hooks.js';
import { exactRules, programRules, widenedAllow, yieldsToHook } from './rules.js';
import { restoringSettings, withoutFaultyEntry } from './settings.js';

export const callsOf = ({ shifts }: Grouped): CheckedCall[] => evaluationsOf(shifts).map(({ call }) => call);

/** Best first. Of those with one action, only the first that restores the most is offered. */
export function candidatesFor(group: Grouped, analysis: Analysis): Candidate[] {
  const { finding, shifts } = group;
  const { setup } = analysis.comparison;
  const calls = callsOf(group);
  const source = shifts[0]?.source;
  const sources = [...new Set(shifts.flatMap((shift) => [shift.source ?? [], shift.related ?? []].flat()))];
  const hooks = sources.filter((other) => other.kind === 'hook');
  const rules = sources.filter((other) => other.kind === 'rule');
  const rewrites = [
    ...withoutFaultyEntry(source, analysis.comparison),
    ...restoringSettings(group, setup),
    ...hooks.flatMap((hook) => [...matcherRewrites(hook, calls, analysis.comparison), ...conditionRewrites(hook)]),
  ];

  if (finding.kind === 'guard-lost') {
    const list = finding.examples[0]?.before === 'ask' ? 'ask' : 'deny';
    return [...rewrites, ...(source?.kind === 'hook' ? [] : exactRules(list, calls, source, setup))];
  }
  if (finding.kind === 'newly-active') return [];
  if (finding.kind !== 'newly-blocked' && finding.kind !== 'newly-prompts') return rewrites;
  const overruling = hooks.length > 0 ? rules.filter(({ list }) => list !== 'allow') : [];
  return [
    ...rewrites,
    ...overruling.flatMap((rule) => yieldsToHook(rule, analysis)),
    ...rules.filter(({ list }) => list === 'allow').flatMap(widenedAllow),
    ...programRules(evaluationsOf(shifts), source, analysis.comparison),
    ...exactRules('allow', calls, source, setup),
  ];
}
