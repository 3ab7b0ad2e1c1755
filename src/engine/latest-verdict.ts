import type { Call } from '../model/call.js';
import type { Policy } from '../setup/types.js';
import { memoized } from '../support/memo.js';
import { type Behaviour, perBehaviour } from '../versions/behaviour.js';
import { judgeTool } from './tools/judge.js';
import type { Context, Verdict } from './types.js';

interface Latest {
  key?: readonly unknown[];
  judge?: (behaviour: Behaviour) => Verdict;
}

const latestUnder = memoized((_: Policy): Latest => ({}));

/** `judgeTool`, remembered for the latest call: one that meets a hook is decided again for each answer it could get. */
export function judgeOnce(call: Call, context: Context): Verdict {
  const { policy, mode, surface, cwd } = context;
  if (policy.hooks.length === 0) return judgeTool(call, context);
  const latest = latestUnder(policy);
  const key = [call.input, call.tool, mode, surface, cwd];
  if (!latest.judge || !latest.key?.every((part, i) => part === key[i])) {
    latest.key = key;
    latest.judge = perBehaviour((behaviour) => judgeTool(call, { ...context, behaviour }));
  }
  return latest.judge(context.behaviour);
}
