import { describe, expect, test } from 'vitest';
import { withHabits } from '../../src/setup/habits.js';
import { startMode } from '../../src/setup/start-mode.js';
import { setupWarnings } from '../../src/setup/warnings.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { setupOf } from './support.js';

const on = (platform, setup) => ({ ...setup, options: { ...setup.options, platform } });

describe('the start mode', () => {
  function modes(sessions, settings, platform = 'linux') {
    const past = sessions.map(([version, mode, entrypoint = 'cli']) => ({ version, mode, entrypoint }));
    const setup = withHabits(on(platform, setupOf({ settings })), past);
    return ['2.1.227', '2.1.228', '2.1.233', '2.1.283']
      .map(behaviourOf)
      .map((behaviour) => startMode(setup, setup.policy(behaviour, 'interactive'), 'interactive', behaviour).mode)
      .join();
  }

  test('is auto early for an account whose sessions started so', () => {
    expect(modes([['2.1.250', 'auto']])).toBe('default,auto,auto,auto');
    expect(modes([['2.1.250', 'auto']], {}, 'win32')).toBe('default,default,auto,auto');
  });

  test.each([
    ['no sessions', []],
    ['sessions in the default mode', [['2.1.250', 'default']]],
    ['sessions from before any account did', [['2.1.200', 'auto']]],
    ['sessions from when every account did', [['2.1.310', 'auto']]],
    ['headless sessions', [['2.1.250', 'auto', 'sdk-ts']]],
  ])('is as recorded with %s', (_, sessions) => {
    expect(modes(sessions)).toBe('default,default,default,auto');
  });

  test("is not the project's for one who uses only VS Code", () => {
    const settings = { project: { permissions: { defaultMode: 'plan' } } };
    const editor = ['2.1.200', 'default', 'claude-vscode'];
    expect(modes([editor], settings)).toBe('default,default,default,auto');
    expect(modes([editor, ['2.1.200', 'plan']], settings)).toBe('plan,plan,plan,plan');
  });
});

describe('on Windows, guards that name only Bash get a warning', () => {
  const guard = (matcher) => ({
    hooks: { PreToolUse: [{ matcher, hooks: [{ type: 'command', command: 'exit 2' }] }] },
  });
  test.each([
    [{ permissions: { ask: ['Bash(git push *)'] } }, 1],
    [guard('Bash'), 1],
    [{ ...guard('Bash'), permissions: { deny: ['PowerShell(rm *)'] } }, 1],
    [guard('Bash|PowerShell'), 0],
    [guard('*'), 0],
    [{ permissions: { allow: ['Bash(ls)'] } }, 0],
    [{ ...guard('Bash'), permissions: { deny: ['PowerShell'] } }, 0],
    [{ ...guard('Bash'), env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '0' } }, 0],
  ])('%j', (project, count) => {
    const setup = setupOf({ settings: { project } });
    expect([setupWarnings(on('win32', setup)).length, setupWarnings(setup).length]).toEqual([count, 0]);
  });
});

test('a policy that a program computes is said not to be known', () => {
  const setup = setupOf({ settings: { managed: { policyHelper: { path: '/opt/policy' } } } });
  expect(setupWarnings(setup)).toEqual([expect.stringContaining('"policyHelper" names was not run')]);
});
