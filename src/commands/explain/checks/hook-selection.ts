// Hooks that seem meant for a call, and are not asked about it.

import { builtInTools } from '../../../calls/generate/tools.js';
import { matchesTool } from '../../../engine/hook-protocol/matcher.js';
import { matchesCondition } from '../../../engine/tools/judge.js';
import type { Context } from '../../../engine/types.js';
import { isToolHook } from '../../../setup/hooks.js';
import { parseRule } from '../../../setup/rule-syntax.js';
import type { Hook } from '../../../setup/types.js';
import { type DecidedCall, type Diagnoser, matchesAlone, type Problem } from '../decided-call.js';
import { isRespelling } from './respelling.js';

/** Why a matcher that names a tool does not select it. */
function matcherProblem(hook: Hook, tool: string, { behaviour }: Context): Problem | undefined {
  const { matcher = '' } = hook;
  if (matchesTool(hook, tool, behaviour)) return undefined;
  const problem = (id: string, why: string, fix: string): Problem => ({
    id,
    source: hook,
    cause: `The matcher "${matcher}" never selects ${tool}: ${why}.`,
    fix,
  });
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  if (names.some((name) => name !== tool && name.toLowerCase() === tool.toLowerCase()))
    return problem('matcher-case', 'matchers are case-sensitive', `Spell it "${tool}".`);
  const rule = names.find((name) => name.startsWith(`${tool}(`) && name.endsWith(')'));
  if (rule)
    return problem(
      'matcher-is-rule',
      'it is tested against the name alone',
      `Write "matcher": "${tool}", and "if": "${rule}" on the hook.`,
    );
  const server = names.find((name) => name.startsWith('mcp__') && tool.startsWith(`${name}__`));
  return server ? problem('matcher-is-server', "it must be a tool's whole name", `Write "${server}__.*".`) : undefined;
}

/** A server's name with no tool after it. */
export const MCP_SERVER = /^mcp__(?!.*__)[\w-]+$/;

/** The same for any tool, with no call at hand. */
export const anyMatcherProblem = (hook: Hook, context: Context): Problem | undefined =>
  [...builtInTools(context.setup), ...(MCP_SERVER.test(hook.matcher ?? '') ? [`${hook.matcher}__…`] : [])]
    .map((tool) => matcherProblem(hook, tool, context))
    .find(Boolean);

const toolHooks = ({ context, call }: DecidedCall): Hook[] =>
  call.event ? [] : context.policy.hooks.filter(isToolHook);

/** The hooks whose matcher selects the call's tool. */
export const hooksOnTool = (decided: DecidedCall): Hook[] =>
  toolHooks(decided).filter((hook) => matchesTool(hook, decided.call.tool, decided.context.behaviour));

export const wrongMatcher: Diagnoser = (decided) =>
  toolHooks(decided).flatMap((hook) => matcherProblem(hook, decided.call.tool, decided.context) ?? []);

const DROP_CONDITION = 'Drop the "if" and test the command in the hook.';

/** An `if` covers less than a deny rule with the same text does. */
export const narrowCondition: Diagnoser = (decided) =>
  hooksOnTool(decided).flatMap((hook): Problem | [] => {
    const { call, context, decision } = decided;
    const pattern = parseRule(hook.if ?? '');
    if (!pattern?.content || decision.hooks.some(({ launch }) => launch.hook === hook)) return [];
    if (matchesCondition(pattern, hook.root, call, context)) return [];
    const asRule = {
      ...pattern,
      kind: 'rule',
      list: 'deny',
      text: hook.if ?? '',
      root: hook.root,
      origin: hook.origin,
    } as const;
    const isBash = pattern.tool === 'Bash';
    if (matchesAlone(asRule, call, context) && (call.tool !== 'Bash' || isBash)) {
      const deeper = pattern.tool === call.tool ? `**/${pattern.content.replace(/^\.\//, '')}` : pattern.content;
      return {
        id: 'if-narrower-than-rule',
        source: hook,
        cause: `The hook does not run: its "if" leaves this call out, though a deny rule written ${hook.if} would cover it.`,
        fix: isBash ? DROP_CONDITION : `Add a hook with "if": "${call.tool}(${deeper})".`,
      };
    }
    if (!isBash || !isRespelling(pattern.content, call)) return [];
    const cause = `The hook does not run: ${hook.if} does not match this spelling of the command.`;
    return { id: 'if-misses-spelling', source: hook, cause, fix: DROP_CONDITION };
  });

export const backgroundHook: Diagnoser = (decided) =>
  hooksOnTool(decided)
    .filter((hook) => hook.async)
    .map((source) => ({
      id: 'hook-async',
      source,
      cause: 'The hook runs in the background, so nothing waits for its answer.',
      fix: 'Remove "async" if it is meant to decide.',
    }));
