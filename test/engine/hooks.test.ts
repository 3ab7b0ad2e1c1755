import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../src/versions/releases.js';
import { answers, bash, decideWith, exits, hooksOn, PROJECT, specific } from './support.js';

const MAKE = bash('make deploy');
const guarded = (matcher, ...handlers) => ({ project: { hooks: hooksOn('PreToolUse', matcher, ...handlers) } });
const runOf = (results, options) => decideWith(guarded('Bash', 'guard'), MAKE, { results, ...options }).hooks[0];
const launchOf = (handler, options, call = MAKE) => decideWith(guarded('*', handler), call, options).hooks[0].launch;

describe('an answer that misleads says why', () => {
  const deny = JSON.stringify(specific({ permissionDecision: 'deny' }));
  test.each([
    [exits(1), 'failed', 'wrong-exit', /only exit 2/],
    [exits(126), 'failed', 'not-executable', /not executable/],
    [exits(127), 'failed', 'not-found', /not found/],
    [{ kind: 'timed-out' }, 'failed', 'timed-out', /600 s/],
    [exits(2, specific({ permissionDecision: 'allow' })), 'deny', 'exit-2-overrides', /"allow"/],
    [exits(0, { permissionDecision: 'deny' }), 'none', 'misplaced-decision', /top-level/],
    [
      exits(0, { hookSpecificOutput: { permissionDecision: 'deny' } }),
      'failed',
      'invalid-output',
      /"hookEventName" is missing/,
    ],
    [exits(0, specific({}, 'PostToolUse')), 'failed', 'wrong-event', /must be "PreToolUse"/],
    [exits(0, { decision: 'deny' }), 'failed', 'invalid-output', /"approve" or "block"/],
    [exits(0, `checking\n${deny}`), 'none', 'not-json', /before the JSON/],
    [exits(0, `${deny}\ndone`), 'none', 'not-json', /after the JSON/],
    [exits(0, deny.slice(0, -1)), 'none', 'not-json', /not valid JSON/],
  ])('%j', (result, answer, fault, reason) => {
    expect(runOf(result)).toMatchObject({ answer, fault, reason: expect.stringMatching(reason) });
  });

  test('ordinary output is no fault', () => {
    expect(runOf(exits(0, 'all good')).fault).toBeUndefined();
  });

  test('no output makes the engine throw', () => {
    const fields = (...names) => fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 2 }));
    const inner = fields('permissionDecision', 'updatedInput', 'decision', 'hookEventName').map(specific);
    const rewrite = fields('command', 'timeout').map((updatedInput) => specific({ updatedInput }));
    const stdout = fc.oneof(fc.string(), fields('decision', 'continue', 'hookSpecificOutput'), inner, rewrite);
    const property = (printed, code, release) =>
      ['allow', 'ask', 'deny', 'unknown'].includes(
        decideWith(guarded('Bash', 'guard'), MAKE, { release, results: exits(code, printed) }).outcome,
      );
    fc.assert(fc.property(stdout, fc.nat(3), fc.constantFrom(...RELEASES), property), { seed: 1, numRuns: 400 });
  });
});

describe('which hooks start', () => {
  test.each(['(.*)*X', `${'.*'.repeat(30)}X`])('the matcher %s cannot hang the run', (matcher) => {
    const call = { tool: `mcp__tracker__${'a'.repeat(50)}`, input: {} };
    expect(decideWith(guarded(matcher, 'guard'), call)).toMatchObject({ outcome: 'unknown', by: { kind: 'hook' } });
  });

  test('the same handler in two files runs once', () => {
    const { project } = guarded('Bash', 'guard');
    expect(decideWith({ user: project, project }, MAKE).hooks).toHaveLength(1);
  });

  test("a skill's hook applies only while the skill is active", () => {
    const hooks = JSON.stringify(hooksOn('PreToolUse', 'Bash', 'guard'));
    const files = { '.claude/skills/ship/SKILL.md': `---\nname: ship\ndescription: Ships\nhooks: ${hooks}\n---\n` };
    const outcome = (active) => decideWith({}, { ...MAKE, active }, { files, results: exits(2) }).outcome;
    expect([undefined, 'other', 'ship'].map(outcome)).toEqual(['ask', 'ask', 'deny']);
  });

  test('the strictest of several hooks decides, and is named', () => {
    const results = ({ hook }) => answers(hook.command);
    const order = fc.shuffledSubarray(['allow', 'ask', 'defer', 'deny'], { minLength: 1 });
    const property = (commands) => {
      const { outcome, by } = decideWith(guarded('Bash', ...commands), { ...MAKE, surface: 'sdk' }, { results });
      const expected = ['deny', 'defer', 'ask', 'allow'].find((answer) => commands.includes(answer));
      expect([outcome, by.command]).toEqual([expected, expected]);
    };
    fc.assert(fc.property(order, property), { seed: 1 });
  });
});

describe('how a hook starts', () => {
  const sent = ({ argv, env, input }) => JSON.stringify([argv, env, input]);
  const across = (handler) => new Set(RELEASES.map((release) => sent(launchOf(handler, { release })))).size;

  test('alike on every release, unless it names a field that only some send', () => {
    expect([across('guard'), across('jq .prompt_id')]).toEqual([1, 2]);
  });

  test('with args, without a shell and with placeholders filled in', () => {
    const { argv } = launchOf({ command: '${CLAUDE_PROJECT_DIR}/guard', args: ['a b', '$HOME'] });
    expect(argv).toEqual([`${PROJECT}/guard`, 'a b', '$HOME']);
  });

  test('without argv when it is not a program', () => {
    expect(launchOf({ type: 'prompt', prompt: 'Is it safe?' })).toMatchObject({ argv: undefined, timeoutSeconds: 30 });
  });

  test('without a cd to where the session already is', () => {
    expect(launchOf('guard', {}, bash(`cd ${PROJECT} && make`)).input.tool_input).toEqual({ command: 'make' });
  });
});

describe('the end of a turn', () => {
  const end = (earlier_blocks, env) =>
    decideWith(
      { project: { env, hooks: hooksOn('Stop', undefined, 'check') } },
      { tool: 'Stop', event: 'Stop', input: { earlier_blocks } },
      { results: exits(2, '', 'tests fail') },
    ).outcome;

  test('the cap on blocks follows its variable', () => {
    const capped = (cap) => end(8, { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: cap });
    expect([end(7), end(8), capped('20'), capped('0')]).toEqual(['continue', 'stop', 'continue', 'continue']);
  });
});
