// PowerShell rules, held against plain commands only: words, joined by `;` or `|`.
import type { ToolInput } from '../../model/call.js';
import type { RuleList } from '../../model/source.js';
import type { Rule } from '../../setup/types.js';
import type { Context, Verdict } from '../types.js';
import { matchesWildcard } from '../wildcard.js';
import { scopedRules } from './names.js';

const SEPARATOR = /\s*[;|]\s*/;
const PLAIN_COMMAND = /^[a-z][\w-]*(?: [\w./:=-]+)*$/;
const PREFIX_ENDING = /[: ]\*$/;
/** Cmdlets, their aliases and git have checks of their own, such as of the paths that they touch. */
const HAS_OWN_CHECKS =
  /^(?:\w+-\w+|ac|cat|cd|chdir|clc|cmd|copy|cp|cpi|curl|del|dir|echo|erase|foreach|gc|gci|gi|git|icm|iex|ii|irm|iwr|kill|ls|md|mi|mkdir|move|mv|ni|popd|powershell|pushd|pwd|pwsh|rd|ren|ri|rm|rmdir|rni|saps|sc|select|set|sl|sls|sort|start|tee|type|wget|where|write)(?: |$)/;

const NOT_MODELLED: Verdict = {
  outcome: 'unknown',
  step: 'not-modelled',
  detail: 'PowerShell commands are modelled only where they are plain and a rule settles them',
};

function covers({ content = '' }: Rule, command: string): boolean {
  const pattern = content.toLowerCase();
  if (!PREFIX_ENDING.test(pattern)) return matchesWildcard(pattern, command);
  const prefix = pattern.slice(0, -2);
  return matchesWildcard(prefix, command) || matchesWildcard(`${prefix} *`, command);
}

export function judgePowerShell({ command }: ToolInput, context: Context): Verdict {
  const parts = String(command).trim().toLowerCase().split(SEPARATOR);
  if (!parts.every((part) => PLAIN_COMMAND.test(part))) return NOT_MODELLED;
  const matches = (list: RuleList): (Rule | undefined)[] =>
    parts.map((part) => scopedRules(list, 'PowerShell', context).find((rule) => covers(rule, part)));
  const denied = matches('deny').find(Boolean);
  if (denied) return { outcome: 'deny', step: 'deny-rule', by: denied };
  if (parts.some((part) => HAS_OWN_CHECKS.test(part))) return NOT_MODELLED;
  const asked = matches('ask').find(Boolean);
  if (asked) return { outcome: 'ask', step: 'ask-rule', by: asked };
  const allowed = matches('allow');
  const isApproved = allowed.every(Boolean) && !String(command).includes('|');
  return isApproved ? { outcome: 'allow', step: 'allow-rule', by: allowed[0] } : NOT_MODELLED;
}
