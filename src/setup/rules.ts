import type { RuleList } from '../model/source.js';
import { type Fault, faultUntil } from './faults.js';
import { parseRule } from './rule-syntax.js';
import { itemsOf, type Node, nodeAt } from './tree.js';
import type { Origin, Rule } from './types.js';

export const RULE_LISTS: readonly RuleList[] = ['deny', 'ask', 'allow'];

/** Whose rules a release checks as paths. Some are tools that no release offers any more. */
const TOOLS_WITH_PATH_RULES = ['Read', 'Edit', 'Write', 'Glob', 'NotebookRead', 'NotebookEdit'];

export const makeRule = (text: string, list: RuleList, root: string, origin: Origin): Rule => ({
  kind: 'rule',
  ...(parseRule(text) ?? { tool: text }),
  list,
  text,
  root,
  origin,
});

const unescapedPart = (text: string): string => text.replace(/\\./gs, '_');

/** Why no release makes use of a rule in a settings file. */
function whyUnusable({ text, tool, content }: Rule): string | undefined {
  const bare = unescapedPart(text);
  if (!parseRule(bare) || tool.trim() !== tool) return 'not of the form Tool or Tool(pattern)';
  if (text === `${tool}()`) return 'the parentheses are empty';
  if (tool.startsWith('mcp__')) return text === tool ? undefined : 'an MCP rule takes no parentheses';
  if (/^[a-z]/.test(tool)) return 'tool names start with a capital letter';
  if (content === undefined) return undefined;
  if (tool === 'Bash' && content === ':*') return '":*" needs a command before it';
  if (TOOLS_WITH_PATH_RULES.includes(tool) && content.includes(':*'))
    return '":*" is for Bash rules; paths take * and **';
  if (tool === 'WebFetch' && (!content.startsWith('domain:') || content.includes('://')))
    return 'write it as WebFetch(domain:example.com)';
  if (tool === 'WebSearch' && /[*?]/.test(content)) return 'a WebSearch rule takes no wildcards';
  return undefined;
}

const namesMcpParameter = ({ tool, list, content = '' }: Rule): boolean =>
  /^mcp__.+__./.test(tool) && list !== 'allow' && /^[\w-]+:/.test(content);

function* ruleFaults(rule: Rule, at: Node): Generator<Fault> {
  const skip = (reason: string): Fault => ({ at, reason, skipped: true });
  if (rule.tool in Object.prototype)
    yield faultUntil('object-member-rule-skipped', { at, reason: `a rule named ${rule.tool} cannot be read` });
  const reason = whyUnusable(rule);
  if (reason && namesMcpParameter(rule)) return yield faultUntil('mcp-parameter-rules-load', skip(reason));
  if (reason) return yield skip(reason);
  if (rule.tool === 'Bash' && rule.content?.includes(':*') && !rule.content.endsWith(':*'))
    yield faultUntil('colon-star-loads-mid-pattern', skip('":*" must end the pattern'));
  const bare = unescapedPart(rule.text);
  if (bare.split('(').length !== bare.split(')').length)
    yield faultUntil('unpaired-parentheses-load', skip('its parentheses do not pair up'));
}

export function readRules(settings: Node, root: string): { rules: Rule[]; faults: Fault[] } {
  const rules: Rule[] = [];
  const faults: Fault[] = [];
  for (const list of RULE_LISTS)
    for (const item of itemsOf(nodeAt(settings, 'permissions', list))) {
      if (typeof item.value === 'string') {
        const rule = makeRule(item.value, list, root, item.origin);
        rules.push(rule);
        faults.push(...ruleFaults(rule, item));
      } else faults.push({ at: item, reason: 'a rule must be a string', skipped: true });
    }
  return { rules, faults: [...faults, ...unguardedAllows(settings)] };
}

/** Where a release keeps a file with an unreadable deny or ask list, it sets the file's allow rules aside. */
function unguardedAllows(settings: Node): Fault[] {
  const [deny, ask, at] = RULE_LISTS.map((list) => nodeAt(settings, 'permissions', list));
  const isBroken = [deny, ask].some((list) => list && !Array.isArray(list.value));
  const reason = 'the "deny" or "ask" rules beside it cannot be read';
  return at && isBroken && settings.origin.scope === 'managed' ? [{ at, reason, skipped: true }] : [];
}

/** Splits a list of tools at the commas and spaces that are outside parentheses. */
export const splitToolList = (text: string): string[] => text.match(/(?:\([^)]*\)?|[^\s,(])+/g) ?? [];
