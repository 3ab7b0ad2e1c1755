import type { Call } from '../model/call.js';
import { type Behaviour, perBehaviour } from '../versions/behaviour.js';
import { judgeTool } from './tools/judge.js';
import type { Context, Verdict } from './types.js';

let latest: { readonly key: readonly unknown[]; readonly judge: (behaviour: Behaviour) => Verdict } | undefined;

/** `judgeTool`, remembered for the latest call: one that meets a hook is decided again for each answer it could get. */
export function judgeOnce(call: Call, context: Context): Verdict {
  const { policy, mode, surface, cwd } = context;
  if (policy.hooks.length === 0) return judgeTool(call, context);
  const key = [call.input, call.tool, policy, mode, surface, cwd];
  if (!latest?.key.every((part, i) => part === key[i]))
    latest = { key, judge: perBehaviour((behaviour) => judgeTool(call, { ...context, behaviour })) };
  return latest.judge(context.behaviour);
}
