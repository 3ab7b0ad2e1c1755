import type { RuleList } from '../model/source.js';
import type { Policy, Rule } from '../setup/types.js';
import { memoized } from '../support/memo.js';

/** Indexes each list of a policy's rules once. Policies that share a list share its index. */
export function perList<Index>(index: (rules: readonly Rule[]) => Index): (list: RuleList, policy: Policy) => Index {
  const indexOf = memoized(index);
  const indexesOf = memoized(({ rules }: Policy) => ({
    allow: indexOf(rules.allow),
    ask: indexOf(rules.ask),
    deny: indexOf(rules.deny),
  }));
  return (list, policy) => indexesOf(policy)[list];
}
