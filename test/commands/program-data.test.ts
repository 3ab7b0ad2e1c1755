import { expect, test } from 'vitest';
import { compilePrograms, programsSchema } from '../../scripts/program-data.js';

const compile = (...files) => compilePrograms(files.map((file) => programsSchema.parse(file)));

test('a dated fact becomes an entry of its list, and shared flags one line', () => {
  const { lists } = compile({
    look: { readOnly: { until: 'b' }, flags: [{ names: '-a -n#', since: 'a' }] },
    peek: { like: 'look', readOnly: { since: 'a' } },
  });
  expect(lists['read-only-commands']).toMatchObject({
    always: ['look'],
    addedBy: { a: ['peek'] },
    removedBy: { b: ['look'] },
  });
  expect(lists['read-only-flags'].addedBy).toEqual({ a: ['look, peek: -a -n#'] });
});

test('a change that only a hazard names counts as consulted', () => {
  const hazards = [{ reason: 'a flag', argument: '^-x', prompts: { since: 'a' } }];
  expect(compile({ look: { hazards } }).changes).toEqual(['a']);
});

test('a second entry, an unknown model and a misspelt key are refused', () => {
  expect(compile({ look: {} }, { look: {}, peek: { like: 'lok' } }).problems).toEqual([
    'program look: it has two entries',
    'program peek: it is like the unknown lok',
  ]);
  expect(() => compile({ look: { readonly: true } })).toThrow('readonly');
});
