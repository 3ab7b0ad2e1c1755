import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findPathRule, inWorkingDirectories, judgePath } from '../../src/engine/paths/access.js';
import { spellingsOf } from '../../src/engine/paths/links.js';
import { resolveArgument } from '../../src/engine/paths/location.js';
import { contextOf, PROJECT, withRules } from './support.js';

const denies = (pattern, file, more) =>
  findPathRule('deny', 'read', file, contextOf(withRules({ deny: [`Read(${pattern})`] }), more)) !== undefined;

describe('a path rule', () => {
  it.each([
    ['Secrets/**', 'secrets/a', true],
    ['logs/', 'logs', false],
    ['logs/**/', 'logs/a', true],
    ['a[bc].txt', 'ab.txt', true],
    ['a.{pem,key}', 'a.pem', false],
    ['../other/**', '../other/a', false],
    ['.env', '../project-two/.env', false],
    ['.*', '...', true],
    ['docs/api/**', 'pkg/docs/api/a', false],
  ])('%s on %s: %s', (pattern, file, expected) => {
    const context = contextOf({});
    expect(denies(pattern, resolveArgument(file, context))).toBe(expected);
  });

  it('stays at the directory where the call began after a cd', () => {
    const moved = { release: '2.1.272', cwd: `${PROJECT}/sub`, startCwd: PROJECT };
    expect(denies('sub/key', `${PROJECT}/sub/key`, moved)).toBe(true);
  });

  it('cannot be lifted below a folder that it covers', () => {
    const context = contextOf(withRules({ deny: ['Read(a/**)', 'Read(!a/x)', 'Read(b/*)', 'Read(!b/x)'] }));
    expect(judgePath('read', `${PROJECT}/a/x`, context).outcome).toBe('deny');
    expect(judgePath('read', `${PROJECT}/b/x`, context).outcome).toBe('allow');
  });

  it('consults no change for a path that it does not cover', () => {
    const context = contextOf(withRules({ allow: ['Edit(src/**)', 'Edit(a-*/b)'], deny: ['Edit(.env)'] }));
    judgePath('write', `${PROJECT}/docs/a.md`, context);
    expect(context.behaviour.answers).toEqual([]);
  });

  it('is judged whatever the pattern and the path', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab/*?[]\\!#.~ -^$+{'), minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(text, text, (pattern, argument) => {
        const context = contextOf(withRules({ deny: [`Read(${pattern})`] }));
        expect(['allow', 'ask', 'deny']).toContain(
          judgePath('read', resolveArgument(argument, context), context).outcome,
        );
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('answers for many wildcards and a very deep path', () => {
    expect(denies(`${'*a'.repeat(40)}*b`, `${PROJECT}/b${'a'.repeat(200)}`)).toBe(false);
    expect(denies('*.pem', `${PROJECT}/${'a/'.repeat(12)}key.pem`)).toBe(true);
    const context = contextOf(withRules({ deny: ['Read(*.pem)'] }));
    expect(judgePath('read', `${PROJECT}/${'a/'.repeat(50_000)}key.pem`, context).outcome).toBe('unknown');
  });
});

describe('links', () => {
  it('give a spelling for each hop', () => {
    const { setup } = contextOf({ links: { a: 'b', b: '../c' } });
    expect(spellingsOf(`${PROJECT}/a/x`, setup)).toEqual([`${PROJECT}/a/x`, `${PROJECT}/b/x`, '/home/dev/c/x']);
  });

  it('leave a loop as it is written', () => {
    const { setup } = contextOf({ links: { a: 'b', b: 'a', grows: 'grows/more' } });
    for (const name of ['a', 'grows']) expect(spellingsOf(`${PROJECT}/${name}`, setup)).toEqual([`${PROJECT}/${name}`]);
  });

  it('keep an additional directory open under both names', () => {
    const more = { links: { '/home/dev/lib': 'real' }, files: { '/home/dev/real/a': '' } };
    const context = contextOf(withRules({ additionalDirectories: ['../lib'] }, more));
    expect(['lib', 'real', 'other'].map((name) => inWorkingDirectories(`/home/dev/${name}/a`, context))).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('on Windows', () => {
  const options = { platform: 'win32', project: 'C:\\Users\\dev\\app', home: 'C:\\Users\\dev' };

  it.each([
    ['//c/**/.env', 'C:\\other\\.env', true],
    ['//c/**/.env', 'D:\\other\\.env', false],
    ['~/.ssh/**', 'c:\\users\\dev\\.ssh\\id', true],
    ['config/keys/*', 'config\\keys\\a', true],
    ['config/keys/*', '/c/Users/dev/app/config/keys/a', true],
  ])('%s on %s: %s', (pattern, argument, expected) => {
    expect(denies(pattern, resolveArgument(argument, contextOf({}, { options })), { options })).toBe(expected);
  });

  it('protects the same folders', () => {
    expect(judgePath('write', 'C:\\Users\\dev\\app\\.git\\config', contextOf({}, { options })).step).toBe(
      'protected-path',
    );
  });
});

describe("Claude Code's own files", () => {
  it.each([
    ['/home/dev/.claude/plans/fix-login-snug-otter.md', 'allow'],
    ['/home/dev/.claude/plans/notes.md', 'ask'],
    ['/home/dev/.claude/projects/-home-dev-other/memory/a.md', 'ask'],
  ])('a write to %s: %s', (file, outcome) => {
    expect(judgePath('write', file, contextOf({})).outcome).toBe(outcome);
  });

  it('follow autoMemoryDirectory', () => {
    const context = contextOf({ settings: { user: { autoMemoryDirectory: '~/notes' } } });
    expect(judgePath('write', '/home/dev/notes/a.md', context).outcome).toBe('allow');
  });
});
