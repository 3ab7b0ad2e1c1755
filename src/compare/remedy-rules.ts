// Rules written for one call, and whether a release would go by them.

import { type Folders, mainField, shortPath } from '../calls/spelling.js';
import { decide } from '../engine/decide.js';
import type { Call } from '../model/call.js';
import type { RuleList } from '../model/source.js';
import { makeRule } from '../setup/rules.js';
import type { Setup } from '../setup/types.js';
import path, { asInRule } from '../support/paths.js';
import { behaviourOf } from '../versions/behaviour.js';
import { SILENCE } from './assumptions.js';

const MAX_RULE_LENGTH = 200;
const READERS = ['Read', 'Grep', 'Glob'];
const WILDCARD_OR_LINE_BREAK = /[*\n]/;

export const ruleText = (tool: string, content: string): string => `${tool}(${content.replace(/[\\()]/g, '\\$&')})`;

/** A rule for just this call. None for a call that is long, or that holds what a rule would take for a wildcard. */
export function exactRule({ tool, input }: Call, folders: Folders): string | undefined {
  const field = mainField(tool);
  const value = field && input[field];
  if (!field) return tool;
  if (typeof value !== 'string' || value.length > MAX_RULE_LENGTH || WILDCARD_OR_LINE_BREAK.test(value))
    return undefined;
  if (tool === 'WebFetch') return URL.canParse(value) ? `WebFetch(domain:${new URL(value).hostname})` : undefined;
  if (!field.endsWith('path')) return ruleText(tool, value);
  const short = shortPath(value, folders);
  return ruleText(READERS.includes(tool) ? 'Read' : 'Edit', path.isAbsolute(short) ? `/${asInRule(short)}` : short);
}

/** Whether a rule for just this call, added to `list`, would settle it on `release` when no hook speaks. */
export function exactRuleDecides(list: RuleList, call: Call, setup: Setup, release: string): boolean {
  const { project } = setup.options;
  const text = call.event ? undefined : exactRule(call, setup.options);
  if (!text) return false;
  const behaviour = behaviourOf(release);
  const { surface = 'interactive' } = call;
  const policy = setup.policy(behaviour, surface);
  const rule = makeRule(text, list, project, { scope: 'local', file: project, line: 1, path: [] });
  const withRule = { ...policy, rules: { ...policy.rules, [list]: [rule, ...policy.rules[list]] } };
  const decideUnder = (used: typeof policy): string =>
    decide({ ...setup, policy: () => used }, { ...call, surface }, behaviour, () => SILENCE).outcome;
  // Where nobody can be asked, an ask rule refuses.
  const wanted = list === 'ask' ? ['ask', 'deny'] : [list];
  const outcome = decideUnder(withRule);
  return wanted.includes(outcome) && outcome !== decideUnder(policy);
}
