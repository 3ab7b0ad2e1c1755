import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern, indexRules } from '../../src/engine/bash/checks/rules/patterns.js';
import { matchesWildcard } from '../../src/engine/wildcard.js';

const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
const SEED = { seed: 1, numRuns: 2000 };

test('a wildcard matches what the same regular expression does', () => {
  fc.assert(
    fc.property(text('a', 'b', '*'), text('a', 'b', '\n'), (pattern, subject) => {
      const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`, 's').test(subject);
      expect(matchesWildcard(pattern, subject)).toBe(expected);
    }),
    SEED,
  );
});

test('a pattern that would make a regular expression backtrack is answered', () => {
  expect(matchesWildcard(`${'*a'.repeat(200)}*b*`, 'a'.repeat(100_000))).toBe(false);
});

test.each([
  ['npm run *', 'npm run', true],
  ['npm run *', 'npm runner', false],
  ['npm run:*', 'npm run build', true],
  ['npm run:*', 'npm run:build', false],
  ['ls*', 'lsof', true],
  ['make * all *', 'make -j all', false],
  ['make * x:*', 'make a x', false],
  ['npm test', 'npm test -v', false],
])('Bash(%s) on %j: %s', (content, command, expected) => {
  expect(compilePattern(content).matches(command)).toBe(expected);
});

test('the index leaves out no rule that matches', () => {
  const contents = fc.array(text('a', 'b', ' ', '*', ':*'), { maxLength: 6 });
  fc.assert(
    fc.property(contents, text('a', 'b', ' '), (written, command) => {
      const rules = written.map((content) => ({ tool: 'Bash', content }));
      const near = indexRules(rules).near(command);
      for (const rule of rules.filter(({ content }) => compilePattern(content).matches(command)))
        expect(near.map((compiled) => compiled.rule)).toContain(rule);
    }),
    SEED,
  );
});
