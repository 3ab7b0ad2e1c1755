// What lets `catch-up` notice a name that no recording holds.
import { expect, test } from 'vitest';
import { movesIn } from '../../scripts/census/compile.js';
import { readCensus } from '../../scripts/census/files.js';
import { newNameOf } from '../../scripts/census/new-names.js';
import { scopesGivenUp, wrongValuePlan } from '../../scripts/generated/wrong-values.js';
import { NEWEST } from '../../src/versions/releases.js';

const census = readCensus();
const moves = movesIn(census);
const newIn = (release) => moves.filter((move) => move.release === release).flatMap((move) => newNameOf(move) ?? []);

test.each([
  ['2.1.345', 'setting-types', 'disableMcpEvents'],
  ['2.1.346', 'setting-types', 'sandbox.allowNewRepositories'],
  ['2.1.335', 'hook-events', 'Interrupt'],
])('%s names for the first time, among %s, %s', (release, list, name) => {
  expect(newIn(release)).toContainEqual({ list, name });
});

test('a name that goes away is not new', () => {
  const lost = moves.filter(({ before }) => before);
  expect(lost).not.toEqual([]);
  expect(lost.flatMap((move) => newNameOf(move) ?? [])).toEqual([]);
});

test('a new key gets a wrong value beside a guard, and a key that is known to be checked gets none', () => {
  const schemas = structuredClone(census['settings-schema']);
  schemas.facts['schema:brandNew'] = { seen: true, 'brandNew: object': true, 'brandNew.name: string': true };
  const { user, project } = wrongValuePlan(schemas, NEWEST).settings;
  expect(user).toMatchObject({ brandNew: 'other', permissions: { deny: ['Bash(make user)'] } });
  expect(project).toMatchObject({ brandNew: { name: 1 } });
  expect(user).not.toHaveProperty('disableMcpEvents');
});

test('a file that was given up before its key was listed is noticed too', () => {
  const calls = ['deny', 'ask', 'deny'].map((label) => ({ observed: { '2.1.341': label } }));
  expect(scopesGivenUp({ calls }, '2.1.345')).toEqual(['project']);
});
