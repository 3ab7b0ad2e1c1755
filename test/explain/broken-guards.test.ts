import { describe, expect, it } from 'vitest';
import { brokenGuards } from '../../src/commands/explain/broken-guards.js';
import { evaluateCalls } from '../../src/compare/evaluate.js';
import { gatherCalls } from '../../src/compare/gather-calls.js';
import { answers, comparing, explained, hook, prints } from './support.js';

const brokenIn = (project, options = {}) =>
  comparing(project, options, async (comparison) => {
    const { primary } = await gatherCalls(comparison, { history: false });
    return brokenGuards(comparison, await evaluateCalls(comparison, primary.slice(0, 10)));
  });

const onPush = (action) => hook(`if grep -q 'git push'; then ${action}; fi`);
const files = { 'guard.sh': 'exit 0\n' };

describe('a guard that works on neither release', () => {
  it.each([
    ['case-sensitive', hook('exit 2', { matcher: 'bash|Edit' })],
    ['name alone', hook('exit 2', { matcher: 'Bash(git push:*)' })],
    ['whole name', hook('exit 2', { matcher: 'mcp__db' })],
    ['does not exist', hook('bash .claude/hooks/gone.sh')],
    ['not executable', hook('$CLAUDE_PROJECT_DIR/guard.sh --strict')],
    ['exit 1', onPush('echo "Blocked: no pushing" >&2; exit 1')],
    ['exit 1', onPush('exit 1')],
    ['top-level', onPush(prints({ permissionDecision: 'deny' }))],
    ['hookEventName', onPush(prints({ hookSpecificOutput: { permissionDecision: 'deny' } }))],
    ['Write(locked/**) never matches', { permissions: { deny: ['Write(locked/**)'] } }],
    ['whole file', { permissions: { deny: ['Bash(git push *)'] }, cleanupPeriodDays: 'never' }],
  ])('is reported once: %s', async (problem, project) => {
    const broken = await brokenIn(project, { files });
    expect(broken.map((guard) => guard.problem)).toEqual([expect.stringContaining(problem)]);
    expect(broken[0].source.file).toBe('.claude/settings.json');
  });

  it.each([
    ['a working hook', onPush(answers('deny'))],
    ['a regular expression that looks like a rule', hook('exit 2', { matcher: 'Bash(.*)' })],
    ['a script run by an interpreter', hook('sh guard.sh')],
    ['a script that is optional', hook('[ -x ./gone.sh ] && ./gone.sh; true')],
    ['a warning', onPush('echo "Warning: pushes are blocked on Fridays" >&2; exit 1')],
    ['a failed test as the last command', hook("grep -q 'git push' && exit 2")],
    ['an approval in the wrong form', hook(prints({ decision: 'allow' }))],
    ['a Write rule beside its Edit rule', { permissions: { deny: ['Write(locked/**)', 'Edit(locked/**)'] } }],
    ['an allow rule', { permissions: { allow: ['Write(src/**)'] } }],
  ])('is not %s', async (_, project) => expect(await brokenIn(project, { files })).toEqual([]));

  it('is not one that works on one of them', async () => {
    const project = hook('exit 2', { matcher: 'mcp__issue-tracker' });
    expect(await brokenIn(project, { from: '2.1.76' })).toEqual([]);
  });
});

it.each(['no-such-runner guard.sh', '[ "$(no-such-jq)" = push ] && exit 2; exit 0'])(
  'a program that only this machine lacks is left to explain: %s',
  async (command) => {
    expect(await brokenIn(hook(command))).toEqual([]);
    expect((await explained('Bash(git push)', hook(command))).diagnoses[0].cause).toMatch(/needs no-such-/);
  },
);
