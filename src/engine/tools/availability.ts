import { modelIn, modelNameIn, variableIn } from '../../setup/model.js';
import type { Rule, Source } from '../../setup/types.js';
import { everListed, isListed } from '../../versions/behaviour.js';
import { factOn, factsOfSubject } from '../hook-protocol/census.js';
import { findServerBlock } from '../mcp/servers.js';
import type { Context } from '../types.js';
import { isMcpTool, serverOf } from './mcp.js';
import { canonicalTool, findToolRule } from './names.js';

const NAMES_SEARCH_TOOL = /(^|[\s,])(Grep|Glob)\b/;
const CHECKLIST_TOOL = /^(?:TodoWrite|Task(?:Create|Get|List|Update))$/;
const NEWER_MODEL = /^claude-(?:opus-4-[89]|[a-z]+-[5-9])\b/;
const SWITCHED_ON = /^(?:1|true)$/i;

export interface Removal {
  /** Absent when the release itself does not have the tool. */
  readonly by?: Source;
  readonly detail: string;
}

export const SEARCH_TOOLS = ['Grep', 'Glob'];
const GONE_BEFORE_THE_DATA = ['LS', 'MultiEdit', 'NotebookRead', 'SlashCommand', 'TodoRead'];

const VERSIONED_TOOLS = new Set(everListed('versioned-tools').map((entry) => entry.replace(/@.*/, '')));

function releaseOffers(tool: string, { policy, behaviour, surface }: Context): boolean {
  if (tool === 'SendMessage' && SWITCHED_ON.test(policy.env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS ?? '')) return true;
  if (!VERSIONED_TOOLS.has(tool)) return !GONE_BEFORE_THE_DATA.includes(tool);
  return isListed(behaviour, 'versioned-tools', tool) || isListed(behaviour, 'versioned-tools', `${tool}@${surface}`);
}

/** Only for a model that the setup names: which one is the default depends on the account. */
export function modelLacks(tool: string, { policy, behaviour }: Context): boolean {
  const name = CHECKLIST_TOOL.test(tool) && modelIn(policy) && modelNameIn(policy);
  if (!name || variableIn(policy, 'CLAUDE_CODE_ENABLE_TODO_TOOLS') || !behaviour.has('newer-models-lose-checklists'))
    return false;
  return NEWER_MODEL.test(String(factOn(factsOfSubject('setting:model', 'sdk')[name], behaviour) ?? name));
}

/** Outside Windows, releases search through Bash instead, unless that is denied or a flag asks for the tools. */
function offersSearchTools(context: Context): boolean {
  const { setup, behaviour, surface } = context;
  if (setup.options.platform === 'win32') return true;
  if (!behaviour.has(surface === 'interactive' ? 'search-tools-leave-terminal' : 'search-tools-leave-headless'))
    return true;
  if (findToolRule('deny', 'Bash', context) && behaviour.has('search-tools-return-without-bash')) return true;
  const requested = setup.options.allowedTools?.some((text) => NAMES_SEARCH_TOOL.test(text));
  return !!requested && behaviour.has('search-tools-leave-headless');
}

/** Older releases left a denied MCP tool on offer, to be refused when called. */
function hidesMcpTool(rule: Rule, tool: string, { surface, behaviour }: Context): boolean {
  if (surface === 'interactive') return behaviour.has('terminal-hides-denied-mcp-tools');
  return rule.tool === tool || behaviour.has('denied-mcp-server-is-hidden');
}

/** Why the model is not offered a tool, if it is not. */
export function toolRemoval(name: string, context: Context): Removal | undefined {
  const tool = canonicalTool(name);
  const rule = tool === 'EndConversation' ? undefined : findToolRule('deny', tool, context);
  if (rule && (!isMcpTool(tool) || hidesMcpTool(rule, tool, context)))
    return { by: rule, detail: 'a deny rule covers the whole tool' };
  if (isMcpTool(tool)) {
    const by = findServerBlock(serverOf(tool, context.setup), context);
    return by && { by, detail: 'its server is not started' };
  }
  const offered = SEARCH_TOOLS.includes(tool) ? offersSearchTools(context) : releaseOffers(tool, context);
  if (!offered) return { detail: `the release does not offer ${tool} here` };
  if (modelLacks(tool, context)) return { detail: `the release does not offer ${tool} to this model` };
  return tool === 'Monitor' ? toolRemoval('Bash', context) : undefined;
}
