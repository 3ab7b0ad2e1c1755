// Rules that seem meant for a call, and do not apply to it.

import { shortPath } from '../../../calls/spelling.js';
import { matchesTool } from '../../../engine/hook-protocol/matcher.js';
import type { Context } from '../../../engine/types.js';
import type { Call } from '../../../model/call.js';
import { isToolHook } from '../../../setup/hooks.js';
import type { Dropped, Hook, Rule } from '../../../setup/types.js';
import { type DecidedCall, type Diagnoser, matchesAlone, type Problem } from '../decided-call.js';
import { isRespelling } from './respelling.js';

/** The tool whose path rules cover another's calls. */
export const PATH_RULE_TOOLS = new Map([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
]);

/** The rule that its author meant, when it is written in a way that matches something else or nothing. */
function correction(rule: Rule, call: Call, { setup }: Context): (Omit<Problem, 'fix'> & { meant: Rule }) | undefined {
  const { tool, content } = rule;
  const covering = PATH_RULE_TOOLS.get(tool);
  if (covering && content)
    return {
      id: 'path-rule-never-matches',
      cause: `${rule.text} never matches: only Read and Edit rules take a path.`,
      meant: { ...rule, tool: covering },
    };
  if (tool !== call.tool && tool.toLowerCase() === call.tool.toLowerCase())
    return {
      id: 'rule-case',
      cause: `${rule.text} never matches: tool names are case-sensitive.`,
      meant: { ...rule, tool: call.tool },
    };
  if (!/^(Read|Edit)$/.test(tool) || !/^\/[^/]/.test(content ?? '')) return undefined;
  const root = rule.root === setup.options.project ? 'the project' : shortPath(rule.root, setup.options);
  return {
    id: 'path-rule-one-slash',
    cause: `${rule.text} is relative to ${root}: an absolute path starts with two slashes.`,
    meant: { ...rule, content: `/${content}` },
  };
}

export function miswrittenRule(rule: Rule, call: Call, context: Context): Problem | undefined {
  const corrected = correction(rule, call, context);
  if (!corrected || matchesAlone(rule, call, context) || !matchesAlone(corrected.meant, call, context))
    return undefined;
  const { id, cause, meant } = corrected;
  return { id, source: rule, cause, fix: `Change it to ${meant.tool}${meant.content ? `(${meant.content})` : ''}.` };
}

/** The loaded rules that do not match, and would have made a difference. */
function missedRules({ context, rules, decision }: DecidedCall): Rule[] {
  const { deny, ask, allow } = context.policy.rules;
  const wouldAllow = decision.step === 'no-rule' || decision.step === 'outside-directories';
  const missed = [...(decision.step === 'deny-rule' ? [] : [...deny, ...ask]), ...(wouldAllow ? allow : [])];
  return missed.filter((rule) => !rules.includes(rule));
}

export const miswrittenRules: Diagnoser = (decided) =>
  missedRules(decided).flatMap((rule) => miswrittenRule(rule, decided.call, decided.context) ?? []);

export const missedSpelling: Diagnoser = (decided) =>
  missedRules(decided).flatMap((rule): Problem | [] => {
    if (rule.tool !== 'Bash' || !rule.content || !isRespelling(rule.content, decided.call)) return [];
    // An allow rule that matches its own part of a chain is not at fault.
    if (rule.list === 'allow' && /[;&|\n]/.test(String(decided.call.input.command))) return [];
    return {
      id: 'rule-misses-spelling',
      source: rule,
      cause: `${rule.text} does not match this spelling: a rule is compared with the command's text, not with what it does.`,
      fix:
        rule.list === 'allow'
          ? 'Add a rule for this spelling.'
          : 'Add a rule for this spelling, or guard the command with a hook that parses it.',
    };
  });

export function droppedProblem({ entry, extent, reason }: Dropped): Problem {
  return extent === 'file'
    ? {
        id: 'file-dropped',
        source: entry,
        cause: `The whole file is ignored, with its rules and hooks: ${reason}.`,
        fix: 'Mend or remove that entry.',
      }
    : {
        id: 'entry-dropped',
        source: entry,
        cause: `It is not loaded: ${reason}.`,
        fix: 'Change that, or move it to a file that is loaded.',
      };
}

/** Whether a rule or hook that was not loaded is about a call. */
function isAbout(entry: Rule | Hook, call: Call, context: Context): boolean {
  if (entry.kind === 'hook')
    return call.event
      ? entry.event === call.event
      : isToolHook(entry) && matchesTool(entry, call.tool, context.behaviour);
  const tool = entry.tool.toLowerCase() === call.tool.toLowerCase() ? call.tool : entry.tool;
  return matchesAlone({ ...entry, tool }, call, context);
}

/** Nothing is known of the rules in a file that cannot be parsed, so it could be about any call. */
export const droppedSettings: Diagnoser = ({ call, context }) =>
  context.policy.dropped
    .filter(
      ({ lost, extent }) =>
        (extent === 'file' && lost.length === 0) || lost.some((entry) => isAbout(entry, call, context)),
    )
    .map(droppedProblem);
