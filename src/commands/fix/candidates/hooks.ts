// Edits that make a hook run on the calls that it no longer sees.

import type { Comparison } from '../../../compare/comparison.js';
import type { CheckedCall } from '../../../compare/shifts.js';
import { SUCCESSORS } from '../../../compare/tracks/hook-starts.js';
import { factOn, occasionsOf } from '../../../engine/hook-protocol/census.js';
import { reasonFieldOf } from '../../../engine/hook-protocol/events.js';
import { agentOf } from '../../../engine/hook-protocol/input.js';
import { testMatcher } from '../../../engine/hook-protocol/matcher.js';
import type { Candidate } from '../../../model/fix.js';
import type { Hook } from '../../../setup/types.js';
import { behaviourOf } from '../../../versions/behaviour.js';
import { MCP_SERVER } from '../../explain/checks/hook-selection.js';
import { atAnyDepth, FROM_HISTORY } from './rules.js';

const NAME_WITH_HYPHEN = /^\w+-[\w-]+$/;

const nameMatched = (call: CheckedCall): string => (call.event === 'SubagentStop' ? agentOf(call) : call.tool);

/** The names on `to` of the reasons for a hook's event that its matcher selected on `from`. */
function renamedReasons({ event, matcher }: Hook, { range, surface }: Comparison): string[] {
  const field = reasonFieldOf(event);
  const [from, to] = [behaviourOf(range.from), behaviourOf(range.to)];
  return (field ? occasionsOf(event, surface) : []).flatMap((facts) => {
    const [was, is] = [factOn(facts[`input.${field}`], from), factOn(facts[`input.${field}`], to)];
    return typeof is === 'string' && was !== is && testMatcher(matcher, String(was), from) ? is : [];
  });
}

export function matcherRewrites(hook: Hook, calls: readonly CheckedCall[], comparison: Comparison): Candidate[] {
  const { matcher, origin } = hook;
  if (!matcher) return [];
  const rewrite = (action: string, names: readonly string[], caution?: string): Candidate[] => {
    const value = [...new Set(names)].join('|');
    if (value === matcher) return [];
    const edits = [{ op: 'set', path: [...origin.path.slice(0, -2), 'matcher'], value }] as const;
    return [{ action, summary: `Change the matcher ${matcher} to ${value}`, file: origin.file, edits, caution }];
  };
  const names = matcher.split(/\s*[,|]\s*/);
  const suffixed = (form: RegExp, suffix: string): string[] =>
    names.map((name) => (form.test(name) ? name + suffix : name));
  const isFromHistory = calls.some((call) => call.origin === 'history' && !names.includes(nameMatched(call)));
  return [
    ...rewrite('matcher', names),
    ...rewrite('matcher', suffixed(MCP_SERVER, '__.*')),
    ...rewrite('matcher', suffixed(NAME_WITH_HYPHEN, '.*')),
    ...rewrite('matcher', [...names, ...renamedReasons(hook, comparison)]),
    ...rewrite('matcher', [...names, ...calls.map(nameMatched)], isFromHistory ? FROM_HISTORY : undefined),
    ...rewrite(
      'new-tool',
      [...names, ...names.flatMap((name) => SUCCESSORS.get(name) ?? [])],
      'The hook then gets every call of that tool, whose input has other fields. Check that it copes.',
    ),
  ];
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
