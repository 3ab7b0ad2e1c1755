import type { Call } from '../model/call.js';
import { classify, hasClassifier, judgeWithClassifier } from './auto-mode.js';
import { judgeOnce } from './latest-verdict.js';
import { priorityOf, standsAgainst } from './precedence.js';
import { FILE_TOOLS } from './tools/files.js';
import { isMcpTool } from './tools/mcp.js';
import type { Context, Ruling, Verdict } from './types.js';

/** Whether plan mode holds the call back. An MCP tool counts unless the call says that its server marks it read-only. */
const isPlannedWrite = ({ tool, readOnly }: Call, { mode }: Context): boolean =>
  mode === 'plan' && (FILE_TOOLS.get(tool)?.access === 'write' || (isMcpTool(tool) && !readOnly));

/** What the rules and built-in checks say of a call, without the allow rules that the mode ignores. */
export function judgeInMode(call: Call, context: Context): Verdict {
  const verdict = judgeOnce(call, context);
  if (verdict.outcome !== 'allow') return verdict;
  if (priorityOf(verdict) === 'allow-rule' && isPlannedWrite(call, context)) {
    const change = isMcpTool(call.tool) ? 'plan-ignores-mcp-allow-rules' : 'plan-ignores-edit-allow-rules';
    if (context.behaviour.has(change))
      return { outcome: 'ask', step: 'mode', by: verdict.by, detail: 'plan mode ignores this allow rule' };
  }
  return hasClassifier(context) ? judgeWithClassifier(call, verdict, context) : verdict;
}

/** In plan mode, a hook's allow does not approve a call that may change something. */
export function planRefusesHookAllow(verdict: Verdict, call: Call, context: Context): boolean {
  const mayChange = isPlannedWrite(call, context) || (context.mode === 'plan' && call.tool === 'Bash');
  return mayChange && verdict.outcome === 'ask' && context.behaviour.has('plan-ignores-hook-allow');
}

/** What the mode makes of a call that would prompt, or might. */
export function applyMode(verdict: Verdict, call: Call, context: Context): Ruling {
  if (context.mode === 'bypassPermissions' && !standsAgainst('bypass', verdict, context))
    return { outcome: 'allow', step: 'mode', by: context.modeBy };
  if (verdict.outcome === 'unknown') return verdict;
  if (context.mode === 'dontAsk') return { ...verdict, outcome: 'deny' };
  if (isPlannedWrite(call, context) && priorityOf(verdict) !== 'protected-path') return verdict;
  return hasClassifier(context) ? classify(verdict, call, context) : verdict;
}
