import { describe, expect, it } from 'vitest';
import { readOutcome } from '../../src/real-releases/driver/outcome.js';
import { findMenu, nextKey } from '../../src/real-releases/driver/screen.js';
import { DecisionLog } from '../../src/real-releases/driver/telemetry.js';

describe('an outcome', () => {
  const failed = (text) => ({ result: { failed: true, text } });

  it.each([
    ['no result', {}],
    ['an error that nothing explains', failed('nope')],
    ['a rejected input', failed('<tool_use_error>String to replace not found</tool_use_error>')],
  ])('is unknown after %s', (_, evidence) => {
    expect(readOutcome(evidence, undefined, false).outcome).toBe('unknown');
  });

  it("follows the log, whatever a hook's or a tool's words are", () => {
    expect(readOutcome(failed('Exit code 1'), { accepted: false }, false)).toMatchObject({
      outcome: 'deny',
      reported: false,
    });
    expect(readOutcome(failed('EACCES: permission denied'), { accepted: true }).outcome).toBe('allow');
  });

  it('is not allow when an accepted tool then refuses', () => {
    const outcome = (text) => readOutcome(failed(text), { accepted: true }).outcome;
    expect(outcome("Agent type 'Plan' has been denied by permission rule 'Agent(Plan)'")).toBe('deny');
    expect(outcome('This is blocked by a policy')).toBe('unknown');
  });

  it('is a prompt when the log says that the user approved, even if the screen did not show it', () => {
    expect(readOutcome({ result: { failed: false, text: '' } }, { accepted: true, byUser: true }).outcome).toBe('ask');
  });
});

it.each([
  [true, 'user_temporary', true],
  [true, 'config', false],
  [false, 'user_permanent', false],
  [false, 'user_temporary', false],
])('the log, in a terminal (%s) and with the source %s, shows a prompt: %s', (inTerminal, source, byUser) => {
  const event = { 'event.name': 'tool_decision', tool_use_id: 'a', decision: 'accept', source };
  const attributes = Object.entries(event).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const log = new DecisionLog(inTerminal);
  log.add({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ attributes }] }] }] });
  expect(log.find({ id: 'a' })).toEqual({ accepted: true, byUser });
});

describe('the screen', () => {
  const rule = '─'.repeat(80);

  it('shows a prompt', () => {
    const menu = findMenu(['❯ go on', rule, ' Do you want to proceed?', ' ❯ 1. Yes', '   2. No', '', ' Esc to cancel']);
    expect(nextKey(menu)).toBe('\r');
  });

  it("does not take a command's text for one", () => {
    expect(
      findMenu(['● Bash(echo "', '  ❯ 1. Yes', '    2. No")', rule, '❯ ', rule, '  ? for shortcuts']),
    ).toBeUndefined();
  });

  it('moves to the entry that goes on', () => {
    expect(nextKey(findMenu([' ❯ 1. No, exit', '   2. Yes, I accept']))).toBe('\x1b[B');
    expect(nextKey(findMenu(['', ' ❯ No, exit', '   Yes, I trust this folder', '', ' Enter to confirm']))).toBe(
      '\x1b[B',
    );
  });
});
