// What depends on the agent that makes a call: the tools on offer and the mode.
import { type Call, MODES, type Mode } from '../model/call.js';
import type { Agent } from '../setup/components.js';
import { startMode } from '../setup/start-mode.js';
import type { Rule, Setting } from '../setup/types.js';
import { type ChangeId, isListed } from '../versions/behaviour.js';
import { type Removal, SEARCH_TOOLS, toolRemoval } from './tools/availability.js';
import { isMcpTool, serverRuleCovers } from './tools/mcp.js';
import { canonicalTool } from './tools/names.js';
import type { Context } from './types.js';

/** A session in one of these modes hands it to every subagent. */
const INHERITED_MODES: readonly Mode[] = ['acceptEdits', 'auto', 'bypassPermissions'];

export const subagentOf = ({ active }: Call, { setup }: Context): Agent | undefined =>
  active === undefined ? undefined : setup.agents.get(active);

/** The agent that the `agent` setting puts in charge of the session. */
export const mainAgent = ({ setup, policy }: Context): Agent | undefined =>
  setup.agents.size === 0 ? undefined : setup.agents.get(policy.setting('agent')?.value as string);

/** An entry stands for its whole tool, whatever its parentheses hold. */
function findEntry(entries: readonly Rule[], tool: string, change: ChangeId, context: Context): Rule | undefined {
  const named = entries.find((entry) => canonicalTool(entry.tool) === tool);
  if (named || !isMcpTool(tool)) return named;
  const server = entries.find(
    (entry) => serverRuleCovers(entry, tool, context) || (entry.list === 'deny' && entry.tool === 'mcp__*'),
  );
  return server && context.behaviour.has(change) ? server : undefined;
}

function removalByLists(
  { name, inPlugin, tools, withheld }: Agent,
  tool: string,
  context: Context,
): Removal | undefined {
  const by = findEntry(withheld, tool, 'agents-withhold-whole-servers', context);
  if (by && (!inPlugin || context.behaviour.has('plugin-agents-withhold-tools')))
    return { by, detail: `the agent ${name} goes without it` };
  if (tools.length === 0 || tools.some(({ text }) => text === '*')) return undefined;
  const listed = findEntry(tools, tool, 'agents-list-whole-servers', context);
  return listed ? undefined : { by: tools[0], detail: `it is not among the tools of the agent ${name}` };
}

function removalOfOwnServer(agent: Agent, server: Setting, tool: string, context: Context): Removal | undefined {
  const { surface, behaviour } = context;
  if (agent.awaitsTrust && surface !== 'interactive' && behaviour.has('agent-servers-need-trust'))
    return { by: server, detail: "the folder is not trusted, so the agent's own server is not started" };
  const removal = toolRemoval(tool, context);
  return removal?.by?.kind === 'setting' && !behaviour.has('agent-servers-obey-managed-lists') ? undefined : removal;
}

/** An agent that has no Bash to search with keeps the search tools that a release otherwise leaves out. */
const keepsSearchTool = (agent: Agent, tool: string, context: Context): boolean =>
  SEARCH_TOOLS.includes(tool) &&
  removalByLists(agent, 'Bash', context) !== undefined &&
  context.behaviour.has('search-tools-return-without-bash');

function removalFromSubagent(agent: Agent, tool: string, context: Context): Removal | undefined {
  const [, server] = [...agent.servers].find(([name]) => tool.startsWith(`mcp__${name}__`)) ?? [];
  if (server) return removalOfOwnServer(agent, server, tool, context);
  const general = toolRemoval(tool, context);
  if (general && (general.by || !keepsSearchTool(agent, tool, context))) return general;
  const endsOwnPlan = tool === 'ExitPlanMode' && agent.mode?.value === 'plan';
  if (!endsOwnPlan && isListed(context.behaviour, 'withheld-from-subagents', tool))
    return { detail: 'no subagent is offered it' };
  return removalByLists(agent, tool, context);
}

/** Why the agent that makes a call is not offered its tool, if it is not. */
export function removalFromCaller(call: Call, context: Context): Removal | undefined {
  const { mode, surface, behaviour } = context;
  if (call.tool === 'SubagentHandback')
    return mode === 'auto' && behaviour.has('auto-subagents-hand-back')
      ? undefined
      : { detail: 'only subagents in auto mode report through it' };
  const subagent = subagentOf(call, context);
  if (subagent) return removalFromSubagent(subagent, call.tool, context);
  const main = mainAgent(context);
  const own = main && removalByLists(main, call.tool, context);
  const isKept = own && (surface === 'interactive' || behaviour.has('headless-agent-obeys-tool-lists'));
  return isKept ? own : toolRemoval(call.tool, context);
}

function mayEnter(mode: Mode, { setup, policy, surface, behaviour }: Context): boolean {
  if (mode === 'bypassPermissions' && behaviour.has('agents-cannot-select-bypass')) return false;
  if (startMode(setup, policy, surface, behaviour, mode).mode === mode) return true;
  return !behaviour.has(mode === 'auto' ? 'agent-auto-obeys-lock' : 'agent-bypass-obeys-lock');
}

/** The session in the mode that a subagent's frontmatter asks for, where it may have that. */
export function inModeOf({ mode: by }: Agent, session: Context): Context {
  const mode = MODES.find((name) => name === by?.value);
  if (!mode || mode === session.mode || INHERITED_MODES.includes(session.mode)) return session;
  return mayEnter(mode, session) ? { ...session, mode, modeBy: by } : session;
}
