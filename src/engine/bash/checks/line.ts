import type { ToolInput } from '../../../model/call.js';
import { priorityOf, standsAgainst } from '../../precedence.js';
import type { Context, Verdict } from '../../types.js';
import { MAX_COMMAND_LENGTH, parserOf } from '../parse/script.js';
import { judgeWrittenOut } from './pwd.js';
import { rulesOf, ruleVerdict } from './rules/match.js';
import { approvingSandbox, leavesSandbox } from './sandbox/settings.js';
import { judgeByText } from './text/by-text.js';
import { judgeByTree } from './tree/by-tree.js';
import { reconsider } from './whole-line.js';

/** Bash rules apply to Monitor's commands too, except that one for all of Bash does not approve them. */
export function judgeBash(input: ToolInput, context: Context, tool: 'Bash' | 'Monitor' = 'Bash'): Verdict {
  const source = String(input.command ?? '');
  if (source.length > MAX_COMMAND_LENGTH)
    return { outcome: 'unknown', step: 'not-modelled', detail: 'the command is over 200,000 characters long' };
  const script = parserOf(context.setup)(source);
  const judge = context.behaviour.has('bash-syntax-tree') ? judgeByTree : judgeByText;
  const sandbox = approvingSandbox(script, input, context);
  const asWritten = reconsider(script, judge(script, sandbox, context), context);
  if (priorityOf(asWritten) === 'sandbox') return asWritten;
  const verdict = (asWritten.outcome !== 'deny' && judgeWrittenOut(script, context)) || asWritten;

  const isDenied = verdict.outcome === 'deny';
  const asked = ruleVerdict(rulesOf('ask', context).whole);
  if (asked && !(isDenied && (sandbox || context.behaviour.has('deny-outranks-bare-ask')))) return asked;
  if (priorityOf(verdict) === 'allow-rule' || standsAgainst('toolRule', verdict, context)) return verdict;
  const allowed = tool === 'Bash' && ruleVerdict(rulesOf('allow', context).whole);
  if (allowed) return allowed;
  const escapes =
    leavesSandbox(input, context) &&
    (verdict.outcome === 'ask' || context.behaviour.has('sandbox-escape-survives-hook-allow'));
  return escapes
    ? { outcome: 'ask', step: 'sandbox', priority: 'leaves-sandbox', detail: 'it asks to run outside the sandbox' }
    : verdict;
}
