import { isMcpTool } from '../../engine/tools/mcp.js';
import type { Call, GeneratedCall } from '../../model/call.js';
import type { Component } from '../../setup/components.js';
import type { Rule, Setup } from '../../setup/types.js';
import { uniqueBy } from '../../support/groups.js';
import path from '../../support/paths.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST } from '../../versions/releases.js';
import { makeCall } from '../spelling.js';
import { patternSeeds } from './from-rules.js';
import { type Seeds, seedsFor } from './seeds.js';
import { everydayCalls, mcpTool } from './tools.js';

/** One call for each distinct entry of the lists. The built-in tools that an agent lists are offered on every release. */
function listedCalls(setup: Setup): Call[] {
  const entriesOf = (owner: Component, rules: readonly Rule[]): { owner: Component; rule: Rule }[] =>
    rules.map((rule) => ({ owner, rule }));
  const entries = [
    ...[...setup.skills.values()].flatMap((skill) => entriesOf(skill, [...skill.tools, ...skill.withheld])),
    ...[...setup.agents.values()].flatMap((agent) =>
      entriesOf(agent, [...agent.tools.filter(({ tool }) => isMcpTool(tool)), ...agent.withheld]),
    ),
  ];
  const distinct = uniqueBy(entries, ({ owner: { inPlugin, document }, rule: { origin, list, text } }) =>
    [origin.scope, inPlugin, document?.file, list, text].join(),
  );
  return distinct.flatMap(
    ({ owner, rule }) => seedsFor(rule, patternSeeds(rule, rule.root, setup), owner.name).witnesses,
  );
}

/** The skills, up to two folders down, that share a name with one that a rule denies. */
function nestedSkills({ rules, files, options: { project } }: Setup): string[] {
  const denied = rules.flatMap(({ tool, list, content }) => (tool === 'Skill' && list === 'deny' && content) || []);
  if (denied.length === 0) return [];
  const inside = (folder: string): string[] =>
    files
      .list(path.join(project, folder))
      .flatMap((name) => (/^\.|^node_modules$/.test(name) ? [] : path.join(folder, name)));
  return inside('')
    .flatMap((folder) => [folder, ...inside(folder)])
    .flatMap((folder) =>
      files
        .list(path.join(project, folder, '.claude', 'skills'))
        .flatMap((name) => (denied.includes(name) ? `${folder}:${name}` : [])),
    );
}

/** Every skill where a rule may go by its name. Otherwise, one stands for those that start alike. */
function skillCalls(setup: Setup): Call[] {
  const isRuled = setup.rules.some(({ tool }) => tool === 'Skill');
  const skills = uniqueBy(setup.skills.values(), ({ name, inPlugin, needsApproval, isDescribed, withheld }) =>
    isRuled || (needsApproval && !inPlugin) ? name : `${needsApproval} ${isDescribed} ${withheld.length > 0}`,
  );
  return [...skills.map(({ name }) => name), ...nestedSkills(setup)].map((name) =>
    makeCall('Skill', name, setup.options),
  );
}

/** Calls that need approval for each way of running a subagent, and one for each server of its own. */
function subagentCalls(setup: Setup): Call[] {
  const agents = [...setup.agents.values()];
  const needApproval = ['Bash', 'Write'].flatMap((tool) => everydayCalls(tool, setup).slice(0, 1));
  const unusual = uniqueBy(
    agents.filter(({ mode, background }) => mode || background),
    ({ mode, background }) => `${mode?.value} ${background}`,
  );
  return [
    ...unusual.flatMap(({ name }) => needApproval.map((call) => ({ ...call, active: name }))),
    ...agents.flatMap(({ name, servers }) =>
      [...servers.keys()].map((server) => ({ tool: mcpTool([`mcp__${server}`], setup), input: {}, active: name })),
    ),
  ];
}

/** The calls that the main agent's hooks are about, made outside any subagent. */
function mainAgentCalls(setup: Setup, { witnesses }: Seeds): Call[] {
  const main = setup.policy(behaviourOf(NEWEST), 'sdk').setting('agent')?.value;
  return witnesses
    .filter(({ active }) => active !== undefined && active === main)
    .map(({ active, ...call }) => (call.event ? { ...call, tool: 'Stop', event: 'Stop', input: {} } : call));
}

/** The calls that the frontmatter of the setup's skills and agents is about. */
export const componentCalls = (setup: Setup, hooks: Seeds): GeneratedCall[] =>
  [...skillCalls(setup), ...listedCalls(setup), ...subagentCalls(setup), ...mainAgentCalls(setup, hooks)].map(
    (call) => ({ ...call, plain: true }),
  );
