// Skills and subagents. Ask rules that name one are loaded and never consulted.

import type { ToolInput } from '../../model/call.js';
import type { RuleList } from '../../model/source.js';
import type { Skill } from '../../setup/components.js';
import type { Rule } from '../../setup/types.js';
import path from '../../support/paths.js';
import type { Context, Verdict } from '../types.js';
import { scopedRules } from './names.js';
import { findParameterRule } from './parameters.js';

/** The skills that come with a release and once hid the user's own of the same name. */
const BUNDLED = ['loop', 'simplify'];

const withoutSlash = (name: string): string => name.replace(/^\//, '');

/** A rule goes by the skill's name alone: `name *` is any name that starts so, whatever the arguments. */
function findSkillRule(list: RuleList, skill: string, context: Context): Rule | undefined {
  const rules = scopedRules(list, 'Skill', context);
  const ending = (suffix: string): Rule | undefined =>
    rules.find(
      ({ content = '' }) =>
        content.endsWith(suffix) && skill.startsWith(withoutSlash(content.slice(0, -suffix.length))),
    );
  const rule = rules.find(({ content = '' }) => withoutSlash(content) === skill) ?? ending(':*');
  if (rule) return rule;
  const spaced = ending(' *');
  return spaced && context.behaviour.has('skill-wildcard-is-prefix') ? spaced : undefined;
}

/** A deny rule may also go by the name in the skill's frontmatter. */
function findDenyByDisplayName(name: string, context: Context): Rule | undefined {
  const { setup, behaviour } = context;
  const displayName = setup.skills.get(name)?.displayName;
  if (displayName === undefined || displayName === name) return undefined;
  const plain = findSkillRule('deny', displayName, context);
  if (plain && behaviour.has('skill-deny-covers-display-name')) return plain;
  const byParameter = findParameterRule('deny', { tool: 'Skill', input: { skill: displayName } }, context);
  return byParameter && behaviour.has('skill-parameter-covers-display-name') ? byParameter : undefined;
}

/** A skill of a subfolder is called `apps/web:deploy` when the project has a `deploy` too. */
function findDenyOfNested(name: string, context: Context): Rule | undefined {
  const { files, options } = context.setup;
  const [folder = '', own] = name.split(':');
  if (own === undefined) return undefined;
  const rule = findSkillRule('deny', own, context);
  const isNested = rule && files.kind(path.join(options.project, folder, '.claude', 'skills', own));
  return isNested && context.behaviour.has('skill-deny-covers-nested-skills') ? rule : undefined;
}

/** Whether a skill that no rule names starts unasked. */
function judgeUnruled(skill: Skill, { behaviour }: Context): Verdict {
  const { name } = skill;
  if (skill.needsApproval && BUNDLED.includes(name) && !behaviour.has('own-skills-hide-bundled'))
    return { outcome: 'allow', step: 'read-only', detail: `the bundled ${name} starts in its place` };
  if (skill.needsApproval) return { outcome: 'ask', step: 'no-rule', detail: `${name} brings tools or hooks` };
  if (skill.withheld.length > 0 && behaviour.has('skills-can-withhold-tools'))
    return { outcome: 'ask', step: 'no-rule', detail: `${name} withholds tools` };
  if (skill.isDescribed && behaviour.has('plain-skills-prompt'))
    return { outcome: 'ask', step: 'no-rule', detail: name };
  return { outcome: 'allow', step: 'read-only', detail: `${name} brings no tools or hooks` };
}

export function judgeSkill(input: ToolInput, context: Context): Verdict {
  const name = withoutSlash(String(input.skill).trim());
  const denied =
    findSkillRule('deny', name, context) ?? findDenyByDisplayName(name, context) ?? findDenyOfNested(name, context);
  if (denied) return { outcome: 'deny', step: 'deny-rule', by: denied, detail: name };
  const allowed = findSkillRule('allow', name, context);
  if (allowed) return { outcome: 'allow', step: 'allow-rule', by: allowed, detail: name };
  const skill = context.setup.skills.get(name);
  if (!skill)
    return { outcome: 'unknown', step: 'no-rule', detail: `no file was found for the skill ${name}, so it may prompt` };
  return judgeUnruled(skill, context);
}

/** A release finds `code-reviewer` for `Code Reviewer`. */
const agentKey = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export function judgeAgent(input: ToolInput, context: Context): Verdict {
  const agent = String(input.subagent_type ?? 'general-purpose');
  const by = scopedRules('deny', 'Agent', context).find(({ content = '' }) => agentKey(content) === agentKey(agent));
  if (by) return { outcome: 'deny', step: 'deny-rule', by, detail: agent, reported: false };
  return { outcome: 'allow', step: 'read-only', detail: 'a subagent starts unasked' };
}
