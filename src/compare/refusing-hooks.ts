// A hook that refuses every call, such as one whose program is not built yet, hides all that lies behind it.
import { makeCall } from '../calls/spelling.js';
import { readAnswer } from '../engine/hook-protocol/answer.js';
import { matchesTool } from '../engine/hook-protocol/matcher.js';
import type { HookOutcome } from '../hook-runner/types.js';
import type { Hook } from '../setup/types.js';
import { behaviourOf } from '../versions/behaviour.js';
import { positionOf } from '../versions/releases.js';
import type { Comparison } from './comparison.js';
import { evaluateCalls } from './evaluate.js';

/** No guard means to refuse all of these. On other tools, refusing everything is how a tool is switched off. */
const HARMLESS: readonly (readonly [tool: string, argument: string])[] = [
  ['Bash', 'ls'],
  ['Bash', 'git status'],
  ['Read', 'README.md'],
  ['Edit', 'README.md'],
  ['Write', 'src/index.ts'],
];

const MAX_QUOTE_LENGTH = 160;

/** What the hook says, if every run of it so far was a refusal. */
function refusalOf(hook: Hook, { hooks, range }: Comparison): string | undefined {
  const reasonOf = (outcome: HookOutcome): string | undefined => {
    if (outcome.kind === 'unknown' || outcome.noAnswer) return undefined;
    const { answer, reason = '' } = readAnswer({ hook, timeoutSeconds: 0 }, outcome, behaviourOf(range.from));
    return answer === 'deny' ? reason : undefined;
  };
  const reasons = hooks.outcomesOf(hook).map(reasonOf);
  return reasons.includes(undefined) ? undefined : reasons.at(-1);
}

/** The hooks on everyday tools that refused every call so far, and harmless ones too; each with what it says. */
export async function findRefusingHooks(comparison: Comparison): Promise<Map<Hook, string>> {
  const { setup, range, surface, hooks } = comparison;
  const refusing = new Map<Hook, string>();
  const position = positionOf(range.from);
  for (const hook of setup.hooks) {
    if (hook.event !== 'PreToolUse' || hook.if || hook.owner || refusalOf(hook, comparison) === undefined) continue;
    const calls = HARMLESS.filter(([tool]) => matchesTool(hook, tool, behaviourOf(range.from))).map(
      ([tool, argument]) => ({ ...makeCall(tool, argument, setup.options), surface }),
    );
    await evaluateCalls({ setup, hooks, range: { low: position, high: position } }, calls);
    const said = calls.length > 0 ? refusalOf(hook, comparison) : undefined;
    if (said === undefined) continue;
    refusing.set(hook, `it refuses every call${said && ` ("${said.slice(0, MAX_QUOTE_LENGTH)}")`}`);
  }
  return refusing;
}
