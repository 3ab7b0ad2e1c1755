// A rule or hook that applies, and loses to something stricter.
import { spellCall } from '../../../calls/spelling.js';
import type { Scope } from '../../../model/source.js';
import { type Diagnoser, matchesAlone, placeOf } from '../decided-call.js';
import { hooksOnTool } from './hook-selection.js';

const SCOPE_NAMES: Readonly<Record<Scope, string>> = {
  managed: 'managed settings',
  cli: 'the command line',
  local: 'local settings',
  project: 'project settings',
  user: 'user settings',
  plugin: 'a plugin',
  skill: 'a skill',
  agent: 'an agent',
};

const instruction = (scope: Scope, what: string): string =>
  scope === 'managed'
    ? `Ask whoever keeps the managed settings to ${what}.`
    : `${what[0]?.toUpperCase()}${what.slice(1)}.`;

export const stricterHook: Diagnoser = ({ decision: { by, outcome }, runs, context }) => {
  const lenient = runs.find(({ answer, launch }) => answer === 'allow' && launch.hook !== by);
  if (by?.kind !== 'hook' || outcome === 'allow' || !lenient) return [];
  const { scope } = by.origin;
  const cause = `The hook at ${placeOf(lenient.launch.hook, context)} allows the call, but this one from ${SCOPE_NAMES[scope]} is stricter, and the strictest answer wins.`;
  return [
    {
      id: 'stricter-hook',
      source: by,
      cause,
      fix: instruction(scope, scope === 'plugin' ? 'disable the plugin' : 'narrow the stricter hook'),
    },
  ];
};

export const rewrittenIntoRule: Diagnoser = ({ call, decision: { by, outcome }, runs, context }) => {
  const run = runs.findLast(({ updatedInput }) => updatedInput);
  if (!run?.updatedInput || by?.kind !== 'rule' || outcome === 'allow' || matchesAlone(by, call, context)) return [];
  const rewritten = spellCall({ ...call, input: run.updatedInput }, context.setup.options);
  const cause = `The hook's updatedInput turns the call into ${rewritten}, which the ${by.list} rule at ${placeOf(by, context)} matches.`;
  return [
    {
      id: 'rewritten-into-rule',
      source: run.launch.hook,
      cause,
      fix: 'Rewrite the call to something that the rules allow.',
    },
  ];
};

export const shadowedAllow: Diagnoser = ({ decision: { by, step }, rules, runs, context }) => {
  if (by?.kind !== 'rule' || (step !== 'deny-rule' && step !== 'ask-rule') || !rules.includes(by)) return [];
  const hook = runs.find(({ answer }) => answer === 'allow')?.launch.hook;
  const loser = hook ?? rules.find(({ list }) => list === 'allow');
  if (!loser) return [];
  const what =
    loser.kind === 'hook'
      ? `the allow of the hook at ${placeOf(loser, context)}`
      : `allow ${loser.text} at ${placeOf(loser, context)}`;
  return [
    {
      id: hook ? 'hook-allow-overruled' : 'allow-shadowed',
      source: by,
      cause: `This rule from ${SCOPE_NAMES[by.origin.scope]} beats ${what}. Deny and ask rules win from any scope, however exact the allow is.`,
      fix: instruction(by.origin.scope, `narrow the ${by.list} rule so that it leaves this call out`),
    },
  ];
};

export const removedTool: Diagnoser = (decided) => {
  const { decision, call, context } = decided;
  if (decision.step !== 'tool-removed' || decision.by?.kind !== 'rule') return [];
  const [hook] = hooksOnTool(decided);
  const silenced = hook ? `, so the hook at ${placeOf(hook, context)} never fires for it` : '';
  return [
    {
      id: 'tool-removed',
      source: decision.by,
      cause: `A deny rule with no pattern takes ${call.tool} away from the model${silenced}.`,
      fix: instruction(decision.by.origin.scope, 'narrow the rule, or drop it and let a hook decide each call'),
    },
  ];
};
