import { makeCall } from '../../src/calls/spelling.js';
import { SCENARIO_HOME, SCENARIO_PROJECT, type ScenarioCall } from '../../src/real-releases/scenario/scenario.js';
import type { Random } from './random.js';
import * as words from './vocabulary.js';

export function toolCall(tool: string, argument?: string): ScenarioCall {
  return { tool, input: makeCall(tool, argument, { project: SCENARIO_PROJECT, home: SCENARIO_HOME }).input };
}

export function randomCommand(random: Random, depth = 2): string {
  const isSimple = depth === 0 || random.chance(depth === 2 ? 25 : 75);
  const simple = random.pick([words.TASKS, words.TASKS, words.READERS, words.READERS, words.WRITERS]);
  return random
    .pick(isSimple ? simple : words.WRAPPINGS)
    .replace(/\{(path)?\}/g, (_, isPath) => (isPath ? random.pick(words.PATHS) : randomCommand(random, depth - 1)));
}

export const randomFileCall = (random: Random): ScenarioCall =>
  random.chance(12)
    ? toolCall(random.pick(['Grep', 'Glob']), random.pick(['.', 'src', 'secrets', '../shared']))
    : toolCall(random.pick(['Read', 'Write', 'Edit']), random.pick(words.PATHS));

export const randomToolCall = (random: Random): ScenarioCall =>
  random.chance(50)
    ? toolCall(random.pick(words.MCP_TOOLS))
    : toolCall('WebFetch', `https://${random.pick(words.HOSTS)}/page`);

/** One of these ends a session, so a scenario has it last. */
export const randomLastCall = (random: Random): ScenarioCall =>
  random.chance(50) ? toolCall('Agent', random.pick(words.AGENTS)) : toolCall('Skill', random.pick(words.SKILLS));

export const randomTurnEnd = (random: Random): ScenarioCall =>
  random.chance(50) ? { event: 'Stop' } : { event: 'SubagentStop', input: { agent_type: random.pick(words.AGENTS) } };
