// A background task's call: the model makes it when it is asked for the summary of /compact.
import type { Call } from '../../model/call.js';
import type { Observation } from '../types.js';
import { type Conversation, GO_ON } from './conversation.js';
import { until } from './events.js';
import { unknown } from './outcome.js';
import type { DecisionLog } from './telemetry.js';

/** A release compacts only a conversation of some length. */
const TURNS_BEFORE = 4;

export async function callDuringCompaction(talk: Conversation, call: Call, log: DecisionLog): Promise<Observation> {
  for (let turn = 1; turn <= TURNS_BEFORE; turn++) {
    // A Stop hook may make the model go on, once.
    if ((await talk.endTurn('Done.')) && (await talk.endTurn('Done.')))
      return unknown('a Stop hook never lets a turn end');
    await talk.front.say(turn < TURNS_BEFORE ? GO_ON : '/compact');
  }
  if (!(await talk.followBackgroundTask())) return unknown('the release did not compact the conversation');
  if (!(await talk.ready()).offers(call.tool)) return { outcome: 'unavailable' };
  const evidence = await talk.call(call.tool, call.input, { last: true });
  if (evidence.prompt) return { outcome: 'ask' };
  await until(() => log.find(evidence) !== undefined, 3000);
  const logged = log.find(evidence);
  if (!logged) return unknown('the release logged no decision on the call');
  return { outcome: logged.accepted ? 'allow' : 'deny' };
}
