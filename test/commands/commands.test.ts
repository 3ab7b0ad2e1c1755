import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeBash } from '../../src/engine/bash/checks/line.js';
import { readListedFlags } from '../../src/engine/bash/programs/flags.js';
import { behaviourOf, everListed } from '../../src/versions/behaviour.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { contextOf, PROJECT, withRules } from '../paths/support.js';

const RULES = { allow: ['Bash(rm *)', 'Bash(cp *)'], deny: ['Read(./.env)', 'Edit(./locked/**)'] };
const judge = (command, options = {}, rules = RULES) => judgeBash({ command }, contextOf(withRules(rules), options));

describe('a verdict names what it rests on', () => {
  test.each([
    ['cat .env', 'deny-rule', 'Read(./.env)', `${PROJECT}/.env`],
    ['cp .env copy', 'deny-rule', 'Read(./.env)', `${PROJECT}/.env`],
    ['rm a locked/a', 'deny-rule', 'Edit(./locked/**)', `${PROJECT}/locked/a`],
    ['rm a', 'allow-rule', 'Bash(rm *)', 'rm a'],
    ['ls /etc', 'outside-directories', undefined, '/etc'],
    ['rm .git/config', 'protected-path', undefined, `${PROJECT}/.git/config`],
    ['rm -rf /usr', 'critical-removal', undefined, '/usr'],
    ['rm -rf "$DIR"/*', 'critical-removal', undefined, '$DIR/*'],
    ['cp -r a b', 'safety-check', undefined, 'cp with flags'],
  ])('%s', (command, step, rule, detail) => {
    const verdict = judge(command);
    expect([verdict.step, verdict.by?.text, verdict.detail]).toEqual([step, rule, detail]);
  });

  test('the block on outside reads', () => {
    const verdict = judge('du ../other', {}, { blockReadsOutsideWorkingDirectories: true });
    expect([verdict.step, verdict.by.key]).toEqual([
      'outside-directories',
      'permissions.blockReadsOutsideWorkingDirectories',
    ]);
  });
});

describe('listed flags', () => {
  const read = (command, line) => readListedFlags(command, line.split(' '), behaviourOf(NEWEST));

  test('are told from their values and from operands', () => {
    expect(read('grep', '-rn --include=a -A 2 x -- -y')).toMatchObject({
      flags: ['-r', '-n', '--include=a', '-A=2'],
      operands: ['x', '-y'],
    });
  });

  test.each(['--output=a', '-n', '-n x', '-n5', '--oneline=a', '--grep -x'])('git log %s is not read-only', (line) => {
    expect(read('git log', line)).toBeUndefined();
  });

  test('belong to listed commands', () => {
    const commands = everListed('read-only-flags').flatMap((line) => line.split(': ')[0].split(', '));
    expect(everListed('read-only-commands')).toEqual(expect.arrayContaining(commands));
  });
});

test.each(['git status', 'ls -la src', 'grep -n x a.txt'])('%s consults no change but the parser', (command) => {
  const context = contextOf({});
  judgeBash({ command }, context);
  expect(context.behaviour.answers.map(({ change }) => change)).toEqual(['bash-syntax-tree']);
});

describe.each([OLDEST, '2.1.259', '2.1.268', NEWEST])('on %s', (release) => {
  const context = contextOf(withRules(RULES), { release, mode: 'acceptEdits' });
  const names = [...everListed('read-only-commands'), 'rm', 'cp', 'mv', 'constructor', '__proto__'];

  test('any arguments get a verdict', () => {
    const argument = fc.constantFrom(...`-- - -f -e -rf --file= "" .. / ~ * a/* .env '$a' "$A" s/a/b/ -n`.split(' '));
    const check = (name, args) => {
      expect(judgeBash({ command: [name, ...args].join(' ') }, context).outcome).toMatch(/^(allow|ask|deny)$/);
    };
    fc.assert(fc.property(fc.constantFrom(...names), fc.array(argument, { maxLength: 5 }), check), {
      seed: 1,
      numRuns: 1000,
    });
  });

  test.each(['constructor', 'toString', '__proto__'])('%s is not a known command', (name) => {
    expect(judgeBash({ command: `${name} a` }, context).outcome).toBe('ask');
  });
});
