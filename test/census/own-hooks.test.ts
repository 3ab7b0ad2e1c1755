import { expect, test } from 'vitest';
import { shiftsOfSightings } from '../../src/commands/verify/hook-shifts.js';
import { compareOwnHooks } from '../../src/commands/verify/own-hooks.js';
import { withComparison } from '../../src/compare/comparison.js';
import { makeProject } from '../support/project.js';

/** What a release was seen to do: it started the hook for each tool that it offered, with these fields. */
const seen = (command, tools) => ({
  tools: Object.keys(tools),
  starts: Object.entries(tools).flatMap(([tool, fields]) =>
    fields ? { event: 'PostToolUse', occasion: tool, command, sent: { 'input.tool_name': tool, ...fields } } : [],
  ),
});

function unforeseen(matcher, command, before, after, [from, to] = ['2.1.357', '2.1.358']) {
  const { options } = makeProject({ hooks: { PostToolUse: [{ matcher, hooks: [{ type: 'command', command }] }] } });
  return withComparison({ ...options, from, to }, async (comparison) => {
    const { sightings } = compareOwnHooks(comparison, seen(command, before), seen(command, after));
    return (await shiftsOfSightings(comparison, sightings)).map(({ subject, after }) => `${subject}: ${after}`);
  });
}

test('a hook that the other release does not start', async () => {
  expect(await unforeseen('Edit', 'true', { Edit: {} }, { Edit: false })).toEqual([
    'this PostToolUse hook, for Edit: not started',
  ]);
});

test('a withdrawn tool is missed only by a hook that names it', async () => {
  expect(await unforeseen('Edit', 'true', { Edit: {} }, {})).toHaveLength(1);
  expect(await unforeseen('*', 'true', { Edit: {} }, {})).toEqual([]);
});

test('a lost field counts only for a hook that relies on it', async () => {
  const sides = [{ Edit: { 'input.duration_ms': 1 } }, { Edit: {} }];
  expect(await unforeseen('Edit', 'jq .duration_ms', ...sides)).toEqual([
    'this PostToolUse hook, for Edit: duration_ms: gone or changed',
  ]);
  expect(await unforeseen('Edit', 'true', ...sides)).toEqual([]);
});

test('a loss that the data holds is left to the change that names it', async () => {
  const sides = [{ Agent: { 'input.tool_response.totalTokens': 1 } }, { Agent: {} }];
  const command = 'jq .tool_response.totalTokens';
  expect(await unforeseen('Agent', command, ...sides, ['2.1.197', '2.1.198'])).toEqual([]);
  expect(await unforeseen('Agent', command, ...sides)).toHaveLength(1);
});
