// Stop and SubagentStop: whether the model is made to go on after it has ended its turn.
import { type Call, earlierBlocks } from '../../model/call.js';
import type { Observation } from '../types.js';
import { type Conversation, subagentCall } from './conversation.js';
import { unknown } from './outcome.js';
import { HANDBACK } from './scripted-model.js';

const lastMessage = ({ input }: Call): string => String(input.last_assistant_message ?? 'Done.');

function outcomeAfter(blocks: number, call: Call): Observation {
  if (blocks < earlierBlocks(call)) return unknown(`the turn ended after ${blocks} blocks, before the one in question`);
  return { outcome: blocks > earlierBlocks(call) ? 'continue' : 'stop' };
}

export async function endTurn(talk: Conversation, call: Call): Promise<Observation> {
  let blocks = 0;
  while (blocks <= earlierBlocks(call) && (await talk.endTurn(lastMessage(call)))) blocks++;
  return outcomeAfter(blocks, call);
}

export async function endSubagent(talk: Conversation, call: Call): Promise<Observation> {
  const { name, input } = subagentCall(await talk.ready(), call.input.agent_type ?? call.active ?? 'general-purpose');
  let blocks = -1;
  let refused = false;
  const { result } = await talk.call(name, input, {
    approve: true,
    onSubtask(request) {
      refused = request.resultOf(`toolu_report${blocks}`)?.failed ?? false;
      if (refused || ++blocks > earlierBlocks(call)) return true;
      const message = lastMessage(call);
      if (!request.offers(HANDBACK)) request.say(message);
      else request.reply({ type: 'tool_use', id: `toolu_report${blocks}`, name: HANDBACK, input: { message } });
      return false;
    },
  });
  if (refused) return unknown(`the subagent's ${HANDBACK} call was refused`);
  return blocks < 0 ? unknown(`the subagent did not start: ${result?.text.slice(0, 200)}`) : outcomeAfter(blocks, call);
}
