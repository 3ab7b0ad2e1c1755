import type { Call } from '../../model/call.js';
import type { Context, Verdict } from '../types.js';
import { isMcpTool } from './mcp.js';

const NEED_THE_USER = new Set(['AskUserQuestion', 'ExitPlanMode']);
const PROMPT = new Set(['Artifact', 'ShareOnboardingGuide', 'SubagentHandback', 'WebSearch', 'Workflow']);
const RUN_UNASKED = new Set(
  `CronCreate CronDelete CronList EndConversation EnterPlanMode EnterWorktree ExitWorktree ListAgents
  ListMcpResourcesTool PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage
  SendUserFile StructuredOutput TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete
  TodoWrite ToolSearch WaitForMcpServers`.split(/\s+/),
);

/** What becomes of a call of a tool that has no checks of its own. */
export function judgeByDefault({ tool, requiresUserInteraction }: Call, { behaviour }: Context): Verdict {
  if (NEED_THE_USER.has(tool) || (requiresUserInteraction && behaviour.has('mcp-tool-can-require-user')))
    return { outcome: 'ask', step: 'needs-user', detail: `${tool} needs an answer from the user` };
  if (isMcpTool(tool) || PROMPT.has(tool)) return { outcome: 'ask', step: 'no-rule' };
  if (RUN_UNASKED.has(tool)) return { outcome: 'allow', step: 'read-only', detail: `${tool} needs no approval` };
  return { outcome: 'unknown', step: 'not-modelled', detail: `${tool} is not a known tool` };
}
