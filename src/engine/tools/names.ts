import type { RuleList } from '../../model/source.js';
import type { Rule } from '../../setup/types.js';
import { perList } from '../per-list.js';
import type { Context } from '../types.js';
import { matchesWildcard } from '../wildcard.js';
import { isMcpTool, serverRuleCovers } from './mcp.js';

const FORMER_NAMES = new Map([
  ['Task', 'Agent'],
  ['KillShell', 'TaskStop'],
]);

/** A tool's name of today. Calls and rules may use a former one. */
export const canonicalTool = (name: string): string => FORMER_NAMES.get(name) ?? name;

export const formerNames = (tool: string): string[] =>
  [...FORMER_NAMES.keys()].filter((former) => FORMER_NAMES.get(former) === tool);

interface RuleIndex {
  /** Rules without parentheses that may cover more than one tool: MCP servers and globs. */
  readonly broad: readonly Rule[];
  readonly whole: ReadonlyMap<string, Rule>;
  readonly scoped: ReadonlyMap<string, readonly Rule[]>;
}

const ANY_PLUGIN = 'mcp__plugin_*_';
const NONE: readonly Rule[] = [];

const indexOf = perList((rules): RuleIndex => {
  const whole = new Map<string, Rule>();
  const scoped = new Map<string, Rule[]>();
  for (const rule of rules) {
    const tool = canonicalTool(rule.tool);
    if (rule.content === undefined) whole.set(tool, whole.get(tool) ?? rule);
    else scoped.get(tool)?.push(rule) ?? scoped.set(tool, [rule]);
  }
  return { whole, scoped, broad: [...whole.values()].filter(({ tool }) => isMcpTool(tool) || tool.includes('*')) };
});

/** An allow rule takes a glob only after the name of one MCP server. */
function globCovers({ tool: glob, list }: Rule, tool: string, { behaviour }: Context): boolean {
  if (!glob.includes('*')) return false;
  if (!matchesWildcard(glob, tool)) {
    const mayIgnoreCase = list !== 'allow' && glob.startsWith(ANY_PLUGIN);
    return (
      mayIgnoreCase && matchesWildcard(glob.toLowerCase(), tool.toLowerCase()) && behaviour.has('plugin-mcp-rule-case')
    );
  }
  if (list !== 'allow') return behaviour.has('tool-globs-deny-and-ask');
  return /^mcp__[^*]+__/.test(glob) && behaviour.has('mcp-tool-globs-allow');
}

/** The rule of a list that covers every call of a tool: by name, by MCP server or by glob. */
export function findToolRule(list: RuleList, tool: string, context: Context): Rule | undefined {
  const { whole, broad } = indexOf(list, context.policy);
  const named = whole.get(tool);
  if (named || broad.length === 0) return named;
  return broad.find((rule) => serverRuleCovers(rule, tool, context) || globCovers(rule, tool, context));
}

/** The rules of a list that name a tool and have something in parentheses. */
export const scopedRules = (list: RuleList, tool: string, { policy }: Context): readonly Rule[] =>
  indexOf(list, policy).scoped.get(tool) ?? NONE;
