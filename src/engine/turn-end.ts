import { type Call, earlierBlocks, type TurnEnd } from '../model/call.js';
import { byHook, type Hooks } from './hook-protocol/run.js';
import type { Context, Ruling } from './types.js';

const DEFAULT_BLOCK_CAP = 8;

/** Whether the model or a subagent may end its turn. A hook's `deny` is a block, which makes it go on. */
export function endTurn(event: TurnEnd, call: Call, { policy, behaviour }: Context, hooks: Hooks): Ruling {
  const runs = hooks(event, call);

  const halt = runs.find((run) => run.halts);
  if (halt) return byHook('stop', halt);

  const block = runs.find((run) => run.answer === 'deny');
  if (!block) return { outcome: 'stop', step: 'turn-end' };

  const cap = Number(policy.env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP ?? DEFAULT_BLOCK_CAP);
  if (cap > 0 && earlierBlocks(call) >= cap && behaviour.has('stop-blocks-are-capped'))
    return { outcome: 'stop', step: 'turn-end', by: block.launch.hook, detail: `the cap of ${cap} blocks in a row` };
  return byHook('continue', block);
}
