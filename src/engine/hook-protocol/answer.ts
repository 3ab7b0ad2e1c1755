import { TURN_ENDS } from '../../model/call.js';
import { memoized } from '../../support/memo.js';
import type { Behaviour } from '../../versions/behaviour.js';
import type { HookLaunch, HookResult } from '../types.js';
import { type HookOutput, type Printed, readOutput } from './output.js';
import { type Answer, invalidOutput, statedAnswer } from './stated.js';

type Started = Pick<HookLaunch, 'hook' | 'timeoutSeconds'>;
type Exit = Extract<HookResult, { kind: 'exited' }>;

const BLOCKING_EXIT = 2;
const MISSING_FILE = /no such file|can't open/i;

const printedBy = memoized((exit: Exit): Printed => readOutput(exit.stdout));

const endsTurn = (event: string): boolean => TURN_ENDS.some((name) => name === event);

function readBlockingExit(exit: Exit, stated: Answer | undefined, event: string, behaviour: Behaviour): Answer {
  if (event === 'PermissionRequest')
    return stated ?? { answer: 'none', fault: 'wrong-exit', reason: 'exit 2 does not refuse a permission request' };

  const block: Answer = { answer: 'deny', reason: exit.stderr.trim() || 'exit 2' };
  if (!stated) {
    const missing = endsTurn(event) && !exit.stdout.trim() && MISSING_FILE.test(exit.stderr);
    return missing && behaviour.has('stop-ignores-missing-script')
      ? { answer: 'failed', fault: 'not-found', reason: block.reason }
      : block;
  }
  if (stated.answer === 'deny' || stated.halts) return stated;
  if (stated.answer === 'none') return behaviour.has('exit-2-blocks-despite-json') ? block : stated;
  if (stated.answer === 'failed')
    return behaviour.has(
      stated.fault === 'wrong-event' ? 'exit-2-blocks-despite-wrong-event' : 'exit-2-blocks-despite-invalid-json',
    )
      ? block
      : { ...stated, reason: `exit 2 is ignored because ${stated.reason}` };
  return behaviour.has('hook-block-overrides-own-decision')
    ? { answer: 'deny', fault: 'exit-2-overrides', reason: `exit 2 overrides the "${stated.answer}" that it printed` }
    : stated;
}

/** The answer of a hook that printed no JSON. */
function readPlainExit({ code }: Exit, printed: Printed): Answer {
  if (code === 126) return { answer: 'failed', fault: 'not-executable', reason: 'exit 126: not executable' };
  if (code === 127) return { answer: 'failed', fault: 'not-found', reason: 'exit 127: command not found' };
  if (code !== 0)
    return { answer: 'failed', fault: 'wrong-exit', reason: `exit ${code} does not block; only exit 2 does` };
  const reason = printed.kind === 'text' ? printed.problem : undefined;
  return reason ? { answer: 'none', fault: 'not-json', reason } : { answer: 'none' };
}

/** An answer that lets a call through, or adds to it, is only trusted once the output has ended. */
function mayBeCutShort({ leftOpen }: Exit, output: HookOutput, event: string, behaviour: Behaviour): boolean {
  if (!leftOpen || event !== 'PreToolUse') return false;
  const { permissionDecision, updatedInput, additionalContext } = output.hookSpecificOutput ?? {};
  const gives = permissionDecision === 'allow' || output.decision === 'approve' || updatedInput || additionalContext;
  return !!gives && behaviour.has('hook-answer-needs-closed-output');
}

function readExit(exit: Exit, event: string, behaviour: Behaviour): Answer {
  const printed = printedBy(exit);
  if (printed.kind === 'async') return { answer: 'none', reason: 'it went to the background' };
  let stated: Answer | undefined;
  if (printed.kind === 'json' && mayBeCutShort(exit, printed.output, event, behaviour))
    return { answer: 'deny', reason: 'a child keeps its output open, so its answer may be incomplete' };
  if (printed.kind === 'json') stated = statedAnswer(printed.output, event, behaviour);
  if (printed.kind === 'invalid') stated = invalidOutput(printed.problem);
  if (exit.code === BLOCKING_EXIT) return readBlockingExit(exit, stated, event, behaviour);
  return stated ?? readPlainExit(exit, printed);
}

function readResult({ hook, timeoutSeconds }: Started, result: HookResult, behaviour: Behaviour): Answer {
  if (result.kind === 'exited') return readExit(result, hook.event, behaviour);
  return result.kind === 'timed-out'
    ? { answer: 'failed', fault: 'timed-out', reason: `timed out after ${timeoutSeconds} s` }
    : { answer: 'failed', fault: 'not-found', reason: `could not be started: ${result.reason}` };
}

/** What a release makes of a hook's result: its answer, and why when that is not what the hook seems to mean. */
export function readAnswer(launch: Started, result: HookResult, behaviour: Behaviour): Answer {
  const read = readResult(launch, result, behaviour);
  const { onFailure, event } = launch.hook;
  if (onFailure !== 'block' || endsTurn(event) || read.answer === 'deny') return read;
  const crashed = result.kind === 'exited' && result.code !== 0 && result.code !== BLOCKING_EXIT;
  if (!(crashed || read.answer === 'failed') || !behaviour.has('hook-on-failure-blocks')) return read;
  return {
    answer: 'deny',
    reason: `"onFailure" is "block", and it failed: ${crashed ? `exit ${result.code}` : read.reason}`,
  };
}
