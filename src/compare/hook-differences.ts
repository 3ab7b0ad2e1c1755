// The ways in which releases can treat a hook differently, besides the weight of a plain allow, ask or deny.
import { isDeepStrictEqual } from 'node:util';
import { readAnswer } from '../engine/hook-protocol/answer.js';
import type { HookLaunch, HookResult } from '../engine/types.js';
import { hookText } from '../setup/hook-scripts.js';
import { isObject } from '../setup/tree.js';
import type { Hook } from '../setup/types.js';
import { exited } from './assumptions.js';
import type { Range } from './range.js';
import { type TimelineStep, timelineOf } from './timeline.js';

/** How one release starts a hook for a call. */
export type Sent = Pick<HookLaunch, 'argv' | 'cwd' | 'env' | 'input'>;

export const sentTo = ({ argv, cwd, env, input }: HookLaunch): Sent => ({ argv, cwd, env, input });

export const isAlwaysAlike = (sent: readonly Sent[]): boolean =>
  sent.every((other, i) => i === 0 || isDeepStrictEqual(other, sent[0]));

/** A field that is only added is no difference. */
const keepsAll = (before: unknown, after: unknown): boolean =>
  isObject(before) && isObject(after)
    ? Object.entries(before).every(([name, value]) => keepsAll(value, after[name]))
    : isDeepStrictEqual(before, after);

/** Whether `to` lacks or changes something that `from` sends. `sent` is oldest first. */
export const losesInput = (sent: readonly Sent[], { downgrade }: Range): boolean =>
  !(downgrade ? keepsAll(sent.at(-1), sent[0]) : keepsAll(sent[0], sent.at(-1)));

/** Results that contradict themselves or are malformed, which is where releases disagree. */
function oddResults({ event, type }: Hook): HookResult[] {
  const specific = (fields: object): object => ({ hookSpecificOutput: { hookEventName: event, ...fields } });
  const allow = specific({ permissionDecision: 'allow' });
  const misnamed = { hookSpecificOutput: { hookEventName: 'Setup' } };
  const printed = [
    { ...allow, decision: 'block' },
    { ...misnamed, decision: 'block' },
    specific({ additionalContext: 'Note' }),
  ];
  const beforeExit2 = [{}, allow, misnamed, { decision: 'maybe' }];
  if (type !== 'command') return type === 'http' ? printed.map((output) => exited(0, output)) : [];
  return [...printed.map((output) => exited(0, output)), ...beforeExit2.map((output) => exited(2, output))];
}

/** The first release in the range that reads one of a hook's results otherwise. */
export function firstReadOtherwise(
  hook: Hook,
  { low, high }: Pick<Range, 'low' | 'high'>,
  results: readonly HookResult[] = [...oddResults(hook), ...leftOpen(hook)],
): TimelineStep<string> | undefined {
  const steps = results.flatMap((result) => {
    const ask = (behaviour: Parameters<typeof readAnswer>[2]): string => {
      const { answer } = readAnswer({ hook, timeoutSeconds: 0 }, result, behaviour);
      return answer === 'failed' ? 'none' : answer;
    };
    return timelineOf({ ask, label: String }, low, high)[1] ?? [];
  });
  return steps.sort((a, b) => a.position - b.position)[0];
}

const STARTS_CHILD = /[^&>|]&\s*$|\b(?:nohup|disown|Popen|spawn)\b/m;

function leftOpen(hook: Hook): HookResult[] {
  const stdout = JSON.stringify({ decision: 'approve' });
  return STARTS_CHILD.test(hookText(hook)) ? [{ kind: 'exited', code: 0, stdout, stderr: '', leftOpen: true }] : [];
}

/** A hook that rewrites a call makes it another, which any change may reach. */
export const namesRewrite = (hook: Hook): boolean => hookText(hook).includes('updatedInput');
