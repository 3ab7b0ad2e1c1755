import type { Call } from '../../model/call.js';
import type { Rule } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import type { Context } from '../types.js';
import { matchesWildcard } from '../wildcard.js';
import { FILE_TOOLS } from './files.js';
import { scopedRules } from './names.js';

const FIELD_AND_VALUE = /^\s*([\w-]+)\s*:(.*)$/s;

const MAIN_FIELDS = new Map([
  ['Bash', 'command'],
  ['PowerShell', 'command'],
  ['WebFetch', 'url'],
]);

/** The rules that name each field. */
const parameterRules = memoized((rules: readonly Rule[]) => {
  const byField = new Map<string, { readonly rule: Rule; readonly value: string }[]>();
  for (const rule of rules) {
    const [, field, value] = FIELD_AND_VALUE.exec(rule.content ?? '') ?? [];
    if (!field || !value) continue;
    if (!byField.has(field)) byField.set(field, []);
    byField.get(field)?.push({ rule, value: value.trim() });
  }
  return byField;
});

/** The `Tool(param:value)` rule that covers a call. The field that a tool's own rules go by cannot be named so. */
export function findParameterRule(list: 'deny' | 'ask', { tool, input }: Call, context: Context): Rule | undefined {
  const byField = parameterRules(scopedRules(list, tool, context));
  for (const field in input) {
    const rules = byField.get(field);
    if (!rules || typeof input[field] === 'object' || field === (MAIN_FIELDS.get(tool) ?? FILE_TOOLS.get(tool)?.field))
      continue;
    const rule = rules.find(({ value }) => matchesWildcard(value, String(input[field])))?.rule;
    if (rule) return context.behaviour.has('rules-match-parameters') ? rule : undefined;
  }
  return undefined;
}
