// Edits that make a hook run on the calls that it no longer sees.
import type { CheckedCall } from '../../../compare/shifts.js';
import { agentOf } from '../../../engine/hook-protocol/input.js';
import type { Candidate } from '../../../model/fix.js';
import type { Hook } from '../../../setup/types.js';
import { atAnyDepth } from './rules.js';

export function matcherRewrites({ matcher, origin }: Hook, calls: readonly CheckedCall[]): Candidate[] {
  if (!matcher) return [];
  const names = matcher.split(/\s*[,|]\s*/);
  const tools = [...new Set(calls.map((call) => (call.event === 'SubagentStop' ? agentOf(call) : call.tool)))];
  const isPartOfName = (name: string): boolean => tools.some((tool) => tool !== name && tool.includes(name));
  const rewrites = [
    names.join('|'),
    names.map((name) => (tools.some((tool) => tool.startsWith(`${name}__`)) ? `${name}__.*` : name)).join('|'),
    names.map((name) => (isPartOfName(name) ? `${name}.*` : name)).join('|'),
    [...new Set([...names, ...tools])].join('|'),
  ];
  return [...new Set(rewrites)]
    .filter((rewrite) => rewrite !== matcher)
    .map((value) => ({
      action: 'matcher',
      summary: `Change the matcher ${matcher} to ${value}`,
      file: origin.file,
      edits: [{ op: 'set', path: [...origin.path.slice(0, -2), 'matcher'], value }],
    }));
}

export function conditionRewrites({ if: condition, origin }: Hook): Candidate[] {
  if (!condition) return [];
  const at = [...origin.path, 'if'];
  const value = atAnyDepth(condition);
  const { file } = origin;
  const drop: Candidate = {
    action: 'drop-if',
    summary: `Remove the hook's condition ${condition}`,
    file,
    edits: [{ op: 'remove', path: at }],
    caution: 'The hook then runs on every call that its matcher covers.',
  };
  if (!value) return [drop];
  return [
    {
      action: 'if',
      summary: `Change the hook's condition ${condition} to ${value}`,
      file,
      edits: [{ op: 'set', path: at, value }],
    },
    drop,
  ];
}
