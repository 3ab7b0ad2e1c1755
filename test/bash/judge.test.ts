import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeBash } from '../../src/engine/bash/checks/line.js';
import { MAX_COMMAND_LENGTH } from '../../src/engine/bash/parse/script.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { contextOf, withRules } from '../paths/support.js';

const RULES = { allow: ['Bash(make *)'], ask: ['Bash(npm publish *)'], deny: ['Bash(git push *)'] };
const contextOn = (release) => contextOf(withRules(RULES), { release });
const judge = (command, release = NEWEST) => judgeBash({ command }, contextOn(release));

describe('a verdict names what it rests on', () => {
  test.each([
    ['ls && make all | tail -5', 'allow-rule', 'Bash(make *)', 'make all'],
    ['make all && sudo git push origin', 'deny-rule', 'Bash(git push *)', 'sudo git push origin'],
    ['deploy; npm publish', 'ask-rule', 'Bash(npm publish *)', 'npm publish'],
    ['make all && deploy now', 'no-rule', undefined, 'deploy now'],
    ['make $TARGET', 'safety-check', undefined, 'a variable'],
  ])('%s', (command, step, rule, detail) => {
    const verdict = judge(command);
    expect([verdict.step, verdict.by?.text, verdict.detail]).toEqual([step, rule, detail]);
  });

  test('the sandbox, when it approves', () => {
    const scenario = { settings: { project: { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } } } };
    expect(judgeBash({ command: 'deploy' }, contextOf(scenario)).by.key).toBe('sandbox.autoAllowBashIfSandboxed');
  });
});

test('a plain command consults no change but the parser', () => {
  const context = contextOn(NEWEST);
  judgeBash({ command: 'make all' }, context);
  expect(context.behaviour.answers.map(({ change }) => change)).toEqual(['bash-syntax-tree']);
});

describe.each([OLDEST, NEWEST])('awkward input on %s', (release) => {
  test('a command past the limit is unknown', () => {
    expect(judge('x'.repeat(MAX_COMMAND_LENGTH + 1), release).outcome).toBe('unknown');
  });

  test.each(['$(', '(', '{ ', '"$(', '${a:-', 'if ', '[[ ( ', '$((', '`'])('%j nested 500 deep prompts', (opener) => {
    expect(judge(opener.repeat(500), release).outcome).toBe('ask');
  });

  test('a variable that doubles on every line prompts, and later is refused', () => {
    expect(judge(`A=a; ${'A=$A$A; '.repeat(200)}make $A`, release).outcome).toBe(release === NEWEST ? 'deny' : 'ask');
  });

  test('a denied command at the start of any text is never allowed', () => {
    const units = [...' \n;&|()<>{}[]$`"\'\\#=*!', 'a', 'EOF', 'if ', 'do ', 'cd ', 'make ', '<<', '&&'];
    const context = contextOn(release);
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...units), maxLength: 14 }), (rest) => {
        expect(judgeBash({ command: `git push origin ${rest}` }, context).outcome).not.toBe('allow');
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
