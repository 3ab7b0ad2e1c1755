import type { Call } from '../../model/call.js';
import type { RulePattern } from '../../setup/types.js';
import { bashMatchesCondition } from '../bash/checks/condition.js';
import { judgeBash } from '../bash/checks/line.js';
import { refusalOfSleep } from '../bash/checks/sleep.js';
import { pathMatchesCondition } from '../paths/condition.js';
import { priorityOf, standsAgainst } from '../precedence.js';
import type { Context, Verdict } from '../types.js';
import { matchesWildcard } from '../wildcard.js';
import { judgeByDefault } from './defaults.js';
import { judgeAgent, judgeSkill } from './delegation.js';
import { FILE_TOOLS, fileOf, judgeFileTool, refusalOfFileTool } from './files.js';
import { canonicalTool, findToolRule } from './names.js';
import { findParameterRule } from './parameters.js';
import { judgePowerShell } from './powershell.js';
import { judgeWebFetch } from './web-fetch.js';

/** A refusal that comes while the input is validated, so that no hook sees the call. */
export const refusalBeforeHooks = (call: Call, context: Context): Verdict | undefined =>
  call.tool === 'Bash' ? refusalOfSleep(call.input, context) : refusalOfFileTool(call, context);

function judgeSocketWatch(context: Context): Verdict {
  const by = findToolRule('ask', 'Bash', context);
  return by && context.behaviour.has('bash-rule-covers-monitor-socket')
    ? { outcome: 'ask', step: 'ask-rule', by }
    : { outcome: 'ask', step: 'no-rule' };
}

/** What a tool's own checks, and the rules in its own syntax, say of a call. */
function judgeInput(call: Call, context: Context): Verdict {
  const access = FILE_TOOLS.get(call.tool)?.access;
  if (access) return judgeFileTool(call, access, context);
  switch (call.tool) {
    case 'Bash':
      return judgeBash(call.input, context);
    case 'Monitor':
      return 'command' in call.input ? judgeBash(call.input, context, 'Monitor') : judgeSocketWatch(context);
    case 'PowerShell':
      return judgePowerShell(call.input, context);
    case 'WebFetch':
      return judgeWebFetch(call.input, context);
    case 'Skill':
      return judgeSkill(call.input, context);
    case 'Agent':
      return judgeAgent(call.input, context);
    default:
      return judgeByDefault(call, context);
  }
}

export function judgeTool(made: Call, context: Context): Verdict {
  const tool = canonicalTool(made.tool);
  const call = tool === made.tool ? made : { ...made, tool };
  if (tool === 'EndConversation') return judgeByDefault(call, context);
  const denied = findToolRule('deny', tool, context) ?? findParameterRule('deny', call, context);
  if (denied) return { outcome: 'deny', step: 'deny-rule', by: denied };
  const own = judgeInput(call, context);
  if (own.outcome === 'deny') return own;
  // Bash weighs the rules that name it against the sandbox itself.
  const whole = findToolRule('ask', tool, context);
  const asked = whole && whole.tool !== 'Bash' ? whole : findParameterRule('ask', call, context);
  if (asked && priorityOf(own) !== 'needs-user') return { outcome: 'ask', step: 'ask-rule', by: asked };
  const allowed = own.outcome !== 'allow' && tool !== 'Bash' && findToolRule('allow', tool, context);
  return allowed && !standsAgainst('toolRule', own, context)
    ? { outcome: 'allow', step: 'allow-rule', by: allowed }
    : own;
}

/** Whether a hook's `if` covers a call. `root` anchors a `/path` pattern. */
export function matchesCondition({ tool, content }: RulePattern, root: string, call: Call, context: Context): boolean {
  if (canonicalTool(tool) !== canonicalTool(call.tool)) return false;
  if (content === undefined) return true;
  const { command, pattern } = call.input;
  if (tool === 'Bash') return bashMatchesCondition(content, String(command), context);
  if (tool === 'Monitor' && typeof command === 'string')
    return bashMatchesCondition(content, command, context) && context.behaviour.has('hook-if-reads-monitor-commands');
  if (tool === 'Grep' || tool === 'Glob') return matchesWildcard(content, String(pattern));
  // For every other tool, an `if` with parentheses never matches.
  return FILE_TOOLS.has(tool) && pathMatchesCondition(content, root, fileOf(call, context), context);
}
