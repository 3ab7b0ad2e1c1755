import { expect, test } from 'vitest';
import { strictest } from '../../src/engine/precedence.js';
import { flipsOf } from '../../src/versions/behaviour.js';
import { RELEASES } from '../../src/versions/releases.js';
import { bash, decideWith } from './support.js';

test('an ask rule explains its prompt even where a chain loses its priority', () => {
  const [flip] = flipsOf('chains-keep-forced-prompts');
  const settings = { project: { permissions: { ask: ['Bash(npm publish *)'] } } };
  const decide = (release, mode) => decideWith(settings, { ...bash('deploy; npm publish'), mode }, { release });

  expect(decide(RELEASES[flip - 1], 'default')).toMatchObject({ outcome: 'ask', step: 'ask-rule' });
  expect(decide(RELEASES[flip - 1], 'bypassPermissions').outcome).toBe('allow');
  expect(decide(RELEASES[flip], 'bypassPermissions').outcome).toBe('ask');
});

test('the strictest verdict goes by outcome, then by priority, never by step', () => {
  const demoted = { outcome: 'ask', step: 'ask-rule', priority: 'no-rule' };
  const guarded = { outcome: 'ask', step: 'protected-path' };
  const refused = { outcome: 'deny', step: 'safety-check' };

  expect(strictest([demoted, undefined, guarded])).toBe(guarded);
  expect(strictest([guarded, refused])).toBe(refused);
});
