// Edits that might undo a finding. None is offered before a trial has shown what it does.
import type { Analysis } from '../../../compare/analyse.js';
import { evaluationsOf, type Grouped } from '../../../compare/findings.js';
import type { CheckedCall } from '../../../compare/shifts.js';
import type { Candidate } from '../../../model/fix.js';
import type { Source } from '../../../setup/types.js';
import { behaviourOf } from '../../../versions/behaviour.js';
import { conditionRewrites, matcherRewrites } from './hooks.js';
import { addedRules, widenedAllow, yieldsToHook } from './rules.js';

export const callsOf = ({ shifts }: Grouped): CheckedCall[] => evaluationsOf(shifts).map(({ call }) => call);

function withoutFaultyEntry(source: Source | undefined, { comparison }: Analysis): Candidate[] {
  const { setup, range, surface } = comparison;
  const fault = setup
    .policy(behaviourOf(range.to), surface)
    .dropped.find(({ entry, extent }) => entry === source && extent === 'file');
  const at = fault?.entry.origin;
  if (!fault || !at || at.path.length === 0) return [];
  // The least that helps: a hook's faulty field, the hook, or its event, which a release can reject by name.
  const field = /^"(\w+)" must/.exec(fault.reason)?.[1];
  const paths =
    at.path[0] === 'hooks' && at.path.length > 2
      ? [...(field ? [[...at.path, field]] : []), at.path, at.path.slice(0, 2)]
      : [at.path];
  return paths.map((removed) => ({
    action: 'unbreak',
    summary: `Remove ${removed.join('.')}, for which ${range.to} drops the whole file`,
    file: at.file,
    edits: [{ op: 'remove', path: removed }],
    caution: 'Whatever that entry does on other releases is lost.',
  }));
}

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
    ...withoutFaultyEntry(source, analysis),
    ...hooks.flatMap((hook) => [...matcherRewrites(hook, calls), ...conditionRewrites(hook)]),
  ];

  if (finding.kind === 'guard-lost') {
    const list = finding.examples[0]?.before === 'ask' ? 'ask' : 'deny';
    return [...rewrites, ...(source?.kind === 'hook' ? [] : addedRules(list, calls, source, setup))];
  }
  if (finding.kind !== 'newly-blocked' && finding.kind !== 'newly-prompts') return [];
  const overruling = hooks.length > 0 ? rules.filter(({ list }) => list !== 'allow') : [];
  return [
    ...rewrites,
    ...overruling.flatMap((rule) => yieldsToHook(rule, analysis)),
    ...rules.filter(({ list }) => list === 'allow').flatMap(widenedAllow),
    ...addedRules('allow', calls, source, setup),
  ];
}
