import type { ToolInput } from '../../../model/call.js';
import type { Context, Verdict } from '../../types.js';

const OPENING_SLEEP = /^\s*sleep[ \t]+(\d+(?:\.\d+)?)(?![\w.])/;

const REFUSED_FROM_SECONDS = 25;

/** A refusal of a command line that opens with a long wait, made while the input is validated. */
export function refusalOfSleep({ command, run_in_background }: ToolInput, { behaviour }: Context): Verdict | undefined {
  if (typeof command !== 'string' || run_in_background === true) return undefined;
  const seconds = OPENING_SLEEP.exec(command)?.[1];
  if (!(Number(seconds) >= REFUSED_FROM_SECONDS) || !behaviour.has('long-sleeps-refused')) return undefined;
  return { outcome: 'deny', step: 'invalid-input', detail: `it opens with a sleep of ${seconds} s`, reported: false };
}
