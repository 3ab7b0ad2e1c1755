// Observed on 2.1.149 and 2.1.358 on Linux, with PowerShell 7 on PATH and CLAUDE_CODE_USE_POWERSHELL_TOOL=1.
// It is no recording, since the sandbox that replays those on new releases has no PowerShell.
import { expect, test } from 'vitest';
import { decide } from '../../src/engine/decide.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { setupOf } from '../setup/support.js';

const permissions = {
  deny: ['Bash(git push *)', 'PowerShell(deploy *)', 'PowerShell(Remove-Item *)'],
  ask: ['PowerShell(lint publish *)'],
  allow: ['PowerShell(lint:*)', 'PowerShell(exact one)', 'PowerShell(wild * end)'],
};
const setup = setupOf({ settings: { project: { permissions } } });

const outcomeOf = (command) =>
  decide(
    setup,
    { tool: 'PowerShell', input: { command }, mode: 'default', surface: 'sdk' },
    behaviourOf('2.1.358'),
    new Map(),
  ).outcome;

test.each([
  ['deploy prod', 'deny'],
  ['deploy', 'deny'],
  ['DEPLOY prod', 'deny'],
  ['lint a; deploy b', 'deny'],
  ['lint a | deploy b', 'deny'],
  ['remove-item old.txt', 'deny'],
  ['lint publish x', 'ask'],
  ['lint', 'allow'],
  ['lint src', 'allow'],
  ['LINT src', 'allow'],
  ['exact one', 'allow'],
  ['wild a end', 'allow'],
])('a rule settles %s: %s', (command, outcome) => {
  expect(outcomeOf(command)).toBe(outcome);
});

// Releases prompt for each of these, but which commands they take as read-only is not modelled.
test.each(['git push origin main', 'deployer x', 'exact one two', 'lint a; other b', 'lint a && lint b'])(
  'no rule settles %s',
  (command) => {
    expect(outcomeOf(command)).toBe('unknown');
  },
);
