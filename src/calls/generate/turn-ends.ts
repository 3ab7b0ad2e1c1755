import type { Call } from '../../model/call.js';
import { hookText } from '../../setup/hook-scripts.js';
import type { Hook, Setup } from '../../setup/types.js';
import { makeCall } from '../spelling.js';
import { cluesOf } from './clues.js';
import { NO_SEEDS, type Seeds } from './seeds.js';

const MAX_AGENTS = 8;
const MAX_MESSAGES = 30;
/** How many agents end with each message. */
const TALKING_AGENTS = 2;

function agentsFor({ matcher = '' }: Hook, setup: Setup): string[] {
  const listed = matcher.split(/[|,]/).map((name) => name.trim());
  const agents = [
    ...listed.filter((name) => /^[\w:-]+$/.test(name)),
    ...setup.agents.keys(),
    'general-purpose',
    'Explore',
  ];
  return [...new Set(agents)].slice(0, MAX_AGENTS);
}

/** The ends of a turn that a Stop or SubagentStop hook sees, also with each word it looks for in the last message. */
export function turnEndSeeds(hook: Hook, setup: Setup): Seeds {
  const { event } = hook;
  if (event !== 'Stop' && event !== 'SubagentStop') return NO_SEEDS;
  const witnesses = (event === 'Stop' ? [undefined] : agentsFor(hook, setup)).map((agent) =>
    makeCall(event, agent, setup.options),
  );
  // A hook that runs the tests on every stop is slow, and most never read the message.
  const mayReadMessage = /last_assistant_message|case "\$(\(cat\)|input)"/i.test(hookText(hook));
  const saying = (text: string): Call[] =>
    witnesses
      .slice(0, TALKING_AGENTS)
      .map((call) => ({ ...call, input: { ...call.input, last_assistant_message: `Done. ${text}` } }));
  const clues = mayReadMessage ? cluesOf(hook, setup).slice(0, MAX_MESSAGES) : [];
  return { witnesses, variants: clues.flatMap(({ text }) => saying(text)), subjects: [] };
}
