import type { Behaviour } from '../../versions/behaviour.js';
import type { HookRun } from '../types.js';
import type { HookOutput } from './output.js';

/** What a release makes of one hook's result. */
export type Answer = Omit<HookRun, 'launch' | 'result'>;

export const invalidOutput = (reason: string): Answer => ({ answer: 'failed', fault: 'invalid-output', reason });

const misplaced = (field: string, place: string): Answer => ({
  answer: 'none',
  fault: 'misplaced-decision',
  reason: `${field} is ignored where it is printed; it belongs ${place}`,
});

function beforeTool(output: HookOutput, behaviour: Behaviour): Answer {
  const { permissionDecision, permissionDecisionReason, updatedInput } = output.hookSpecificOutput ?? {};
  const reason = permissionDecisionReason ?? output.reason;
  if (permissionDecision === 'defer' && !behaviour.has('hook-defer-parks-call'))
    return invalidOutput('this release does not know the decision "defer"');
  if (output.decision === 'block') {
    const contradicted = permissionDecision !== undefined && permissionDecision !== 'deny';
    if (!contradicted || behaviour.has('hook-block-overrides-own-decision')) return { answer: 'deny', reason };
  }
  if (permissionDecision) return { answer: permissionDecision, reason, updatedInput };
  if (output.decision === 'approve') return { answer: 'allow', reason, updatedInput };
  if (output.permissionDecision !== undefined)
    return { ...misplaced('The top-level permissionDecision', 'in hookSpecificOutput'), updatedInput };
  return { answer: 'none', updatedInput };
}

function atPrompt(output: HookOutput): Answer {
  const decision = output.hookSpecificOutput?.decision;
  if (decision) return { answer: decision.behavior, reason: decision.message, updatedInput: decision.updatedInput };
  return output.decision ? misplaced('The top-level decision', 'in hookSpecificOutput') : { answer: 'none' };
}

function atTurnEnd(output: HookOutput, behaviour: Behaviour): Answer {
  const specific = output.hookSpecificOutput;
  if (specific && !behaviour.has('stop-context-continues-turn'))
    return invalidOutput('this release takes no hookSpecificOutput at the end of a turn');
  if (output.continue === false) return { answer: 'none', halts: true, reason: output.stopReason };
  if (output.decision === 'block') return { answer: 'deny', reason: output.reason };
  if (specific?.additionalContext) return { answer: 'deny', reason: specific.additionalContext };
  return specific?.decision ? misplaced('hookSpecificOutput.decision', 'at the top level') : { answer: 'none' };
}

/** The answer that a hook's valid JSON states, whatever its exit code. */
export function statedAnswer(output: HookOutput, event: string, behaviour: Behaviour): Answer {
  const named = output.hookSpecificOutput?.hookEventName ?? event;
  if (named !== event)
    return output.decision === 'block' &&
      event !== 'PermissionRequest' &&
      behaviour.has('hook-block-survives-wrong-event')
      ? { answer: 'deny', reason: output.reason }
      : { answer: 'failed', fault: 'wrong-event', reason: `hookSpecificOutput.hookEventName must be "${event}"` };
  if (event === 'PreToolUse') return beforeTool(output, behaviour);
  return event === 'PermissionRequest' ? atPrompt(output) : atTurnEnd(output, behaviour);
}
