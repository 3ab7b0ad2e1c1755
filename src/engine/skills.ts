// While a skill runs, its lists of tools count among the rules.

import type { Skill } from '../setup/components.js';
import type { Policy, Rule } from '../setup/types.js';
import { memoized } from '../support/memo.js';
import { type Behaviour, type ChangeId, perBehaviour } from '../versions/behaviour.js';
import type { Context } from './types.js';

const VARIABLES: readonly (readonly [string, ChangeId])[] = [
  ['CLAUDE_SKILL_DIR', 'skill-grants-know-skill-folder'],
  ['CLAUDE_PROJECT_DIR', 'skill-grants-know-project-folder'],
];

/** A skill's approvals go with the hooks that may guard them, when those are unreadable or barred to all but plugins. */
function losesGrantsWithHooks({ document }: Skill, { dropped }: Policy, behaviour: Behaviour): boolean {
  const loss = document && dropped.find(({ lost }) => lost.some((hook) => hook.origin.file === document.file));
  if (loss?.extent === 'file') return behaviour.has('unreadable-hooks-void-skill-grants');
  const isBarred = loss?.entry.kind === 'setting' && loss.entry.key === 'strictPluginOnlyCustomization';
  return isBarred && behaviour.has('skill-without-its-hooks-grants-nothing');
}

function isLockedOut({ inPlugin }: Skill, policy: Policy, behaviour: Behaviour): boolean {
  const lock = policy.setting('allowManagedPermissionRulesOnly');
  const change = inPlugin ? 'rule-lock-covers-plugin-grants' : 'rule-lock-covers-skill-grants';
  return lock?.value === true && lock.origin.scope === 'managed' && behaviour.has(change);
}

function grantsOf(skill: Skill, policy: Policy, behaviour: Behaviour): readonly Rule[] {
  if (losesGrantsWithHooks(skill, policy, behaviour) || isLockedOut(skill, policy, behaviour)) return [];
  return skill.tools.filter(({ text }) =>
    VARIABLES.every(([name, change]) => !text.includes(name) || behaviour.has(change)),
  );
}

/** The same object for like releases, since compiled rules are cached by their list. */
const policyWith = memoized((skill: Skill) =>
  memoized((policy: Policy) =>
    perBehaviour((behaviour): Policy => {
      const { allow, ask, deny } = policy.rules;
      const withholds = skill.withheld.length > 0 && behaviour.has('skills-can-withhold-tools');
      const rules = {
        allow: [...allow, ...grantsOf(skill, policy, behaviour)],
        ask,
        deny: withholds ? [...deny, ...skill.withheld] : deny,
      };
      return { ...policy, rules };
    }),
  ),
);

export const withRulesOf = (skill: Skill, session: Context): Context => ({
  ...session,
  policy: policyWith(skill)(session.policy)(session.behaviour),
});
