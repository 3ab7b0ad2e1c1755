// From what was seen of a call to its outcome. Every outcome needs evidence of its own; the rest is unknown.
import type { Observation } from '../types.js';
import type { Evidence } from './conversation.js';
import { DECLINED } from './headless.js';
import type { LoggedDecision } from './telemetry.js';

const MAX_DETAIL = 300;
const INVALID = '<tool_use_error>';
/** Some calls are refused while their input is checked, before any decision is logged. */
const REFUSED_INPUT =
  /denied by|permission settings|deny rule|device (?:or process )?file|Blocked: (?:standalone )?sleep/i;
/** An `Agent(name)` rule is applied by the tool itself, after the call was logged as accepted. */
const REFUSED_LATE = /has been denied by permission rule/;
/** In auto mode, a terminal words a hook's refusal as it does an invalid input. */
const FROM_HOOK = /^<tool_use_error>PreToolUse:/;
const MAY_BE_REFUSAL = /^(?!.*\bE(?:ACCES|PERM)\b).*(?:denied|blocked|not allowed|permission)/is;

export const unknown = (detail: string): Observation => ({ outcome: 'unknown', detail });

/** Whether the result alone leaves open if the tool was refused or ran and failed. */
export const needsLog = ({ result }: Evidence): boolean =>
  result?.failed === true &&
  (!result.text.startsWith(INVALID) || FROM_HOOK.test(result.text)) &&
  !result.text.includes(DECLINED);

export function readOutcome(evidence: Evidence, logged?: LoggedDecision, reported?: boolean): Observation {
  const { result, prompt, classified, deferred } = evidence;
  const detail = result?.text
    .replace(/<\/?tool_use_error>|<system-reminder>.*/gs, '')
    .trim()
    .slice(0, MAX_DETAIL);
  if (deferred) return { outcome: 'defer' };
  // Older releases leave a prompt open after a hook has answered it: then the result is not the driver's answer.
  const overtaken = prompt?.declined && result && !result.text.includes(DECLINED);
  if ((prompt && !overtaken) || (!prompt && logged?.byUser && logged.accepted))
    return { outcome: 'ask', detail: prompt?.reason };
  if (!result) return unknown('the release sent no result for the call');
  if (result.failed && result.text.startsWith(INVALID) && result.text.includes('No such tool available'))
    return { outcome: 'unavailable' };
  if (result.failed && logged?.accepted && MAY_BE_REFUSAL.test(detail ?? ''))
    return REFUSED_LATE.test(result.text)
      ? { outcome: 'deny', reported, detail }
      : unknown(`the call failed: ${detail}`);
  if (!result.failed || logged?.accepted) return { outcome: classified ? 'classifier' : 'allow' };
  if (reported || logged || (result.text.startsWith(INVALID) && REFUSED_INPUT.test(result.text)))
    return { outcome: 'deny', reported, detail };
  return unknown(
    `${result.text.startsWith(INVALID) ? 'the release rejected the input' : 'the call failed'}: ${detail}`,
  );
}
