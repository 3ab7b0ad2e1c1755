import type { Rule, Setup } from '../../setup/types.js';
import type { Context } from '../types.js';

const PREFIX = 'mcp__';

export const isMcpTool = (tool: string): boolean => tool.startsWith(PREFIX);

const firstSegment = (tool: string): string => tool.slice(PREFIX.length).split('__', 1)[0] ?? '';

/** A server's own name may hold `__`, so the longest that fits is taken. */
export const serverOf = (tool: string, { mcpServers }: Setup): string =>
  [...mcpServers.keys()]
    .filter((server) => tool.startsWith(`${PREFIX}${server}__`))
    .sort((a, b) => b.length - a.length)[0] ?? firstSegment(tool);

/** Whether a rule of the form `mcp__server` or `mcp__server__*` covers a tool. */
export function serverRuleCovers(rule: Rule, tool: string, { setup, behaviour }: Context): boolean {
  const prefix = rule.tool.endsWith('__*') ? rule.tool.slice(0, -'__*'.length) : rule.tool;
  if (!isMcpTool(prefix) || !tool.startsWith(prefix)) return false;
  const named = prefix.slice(PREFIX.length);
  const [bySegment, byServer] = [named === firstSegment(tool), named === serverOf(tool, setup)];
  if (bySegment === byServer || (bySegment && rule.list !== 'allow')) return bySegment;
  return behaviour.has('mcp-rules-use-whole-server-name') ? byServer : bySegment;
}
