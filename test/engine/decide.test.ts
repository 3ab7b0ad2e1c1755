import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MODES, SURFACES } from '../../src/model/call.js';
import { positionOf, RELEASES } from '../../src/versions/releases.js';
import { answers, bash, decideWith, exits, hooksOn, specific } from './support.js';

const HOOKS = { ...hooksOn('PreToolUse', 'Bash', 'guard'), ...hooksOn('PermissionRequest', 'Bash', 'approve') };
const APPROVAL = exits(0, specific({ decision: { behavior: 'allow' } }, 'PermissionRequest'));

const situation = (since) =>
  fc.record({
    release: fc.constantFrom(...RELEASES.slice(positionOf(since))),
    mode: fc.constantFrom(...MODES),
    surface: fc.constantFrom(...SURFACES),
    lists: fc.subarray(['allow', 'ask', 'deny']),
    first: fc.constantFrom(exits(0), exits(1), exits(2), answers('allow'), answers('ask'), answers('deny')),
    second: fc.constantFrom(exits(0), APPROVAL),
  });

function decision({ release, mode, surface, lists, first, second }) {
  const permissions = Object.fromEntries(lists.map((list) => [list, ['Bash(make *)']]));
  const results = ({ hook }) => (hook.event === 'PreToolUse' ? first : second);
  const call = { ...bash('make deploy'), mode, surface };
  return decideWith({ user: { permissions, hooks: HOOKS } }, call, { release, results });
}

const always = (since, check) => fc.assert(fc.property(situation(since), check), { seed: 1, numRuns: 200 });

test('from 2.1.101, a deny rule beats every mode, rule and hook', () => {
  always('2.1.101', (given) => decision({ ...given, lists: [...given.lists, 'deny'] }).outcome === 'deny');
});

test("a hook's deny beats everything", () => {
  always('2.1.76', (given) => decision({ ...given, first: answers('deny') }).by.kind === 'hook');
});

test('nobody is asked under claude -p', () => {
  always('2.1.76', (given) => decision({ ...given, surface: 'print' }).outcome !== 'ask');
});

test('only a headless deny says whether it is reported', () => {
  always('2.1.76', (given) => {
    const { outcome, reported } = decision(given);
    return (reported !== undefined) === (outcome === 'deny' && given.surface !== 'interactive');
  });
});

test('auto mode names the broad rule that it set aside, and keeps a narrow one', () => {
  const settings = { user: { permissions: { allow: ['Bash(python3 *)', 'Bash(python3 build.py *)'] } } };
  const inAuto = (command) => decideWith(settings, { ...bash(command), mode: 'auto' });
  expect(inAuto('python3 other.py')).toMatchObject({ outcome: 'classifier', by: { text: 'Bash(python3 *)' } });
  expect(inAuto('python3 build.py all')).toMatchObject({ outcome: 'allow', by: { text: 'Bash(python3 build.py *)' } });
});

test('a call that might prompt is unknown only where a prompt would matter', () => {
  const skill = { tool: 'Skill', input: { skill: 'installed-elsewhere' } };
  const outcome = (mode) => decideWith({}, { ...skill, mode }).outcome;
  expect(['default', 'dontAsk', 'bypassPermissions'].map(outcome)).toEqual(['unknown', 'unknown', 'allow']);
});
