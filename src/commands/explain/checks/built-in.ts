// What Claude Code does whatever the rules say, and the plain reason when nothing is amiss.
import type { Step } from '../../../model/decision.js';
import type { DecidedCall, Diagnoser, Problem } from '../decided-call.js';

const ALWAYS: Partial<Record<Step, (decided: DecidedCall) => Omit<Problem, 'id'>>> = {
  'needs-user': ({ call }) => ({
    cause: `${call.tool} needs an answer from a person. An allow rule, or a hook's allow alone, does not give one.`,
    fix: call.requiresUserInteraction
      ? 'Answer the prompt. Only its server can lift the requiresUserInteraction mark.'
      : 'Answer the prompt, or have a PreToolUse hook return "allow" together with "updatedInput" that holds the answer.',
  }),
  'critical-removal': () => ({
    cause:
      'Removing a critical path, such as the root, home or working directory, is never approved by a rule, hook or mode.',
    fix: 'Name what is to be removed inside it, or confirm the prompt.',
  }),
  'protected-path': () => ({
    cause:
      'The path is protected: Claude Code guards the files that configure it, git and the shell, whatever the allow rules say.',
    fix: 'Keep what the model writes outside protected folders such as .claude and .git, or confirm the prompt.',
  }),
};

export const alwaysPrompts: Diagnoser = (decided) => {
  const { step, outcome } = decided.decision;
  const problem = outcome !== 'allow' && ALWAYS[step]?.(decided);
  return problem ? [{ id: step, ...problem }] : [];
};

/** What a server or an organisation says of an MCP tool is in no settings file. */
export const mcpMayPrompt: Diagnoser = ({ call: { tool }, decision }) => {
  if (!tool.startsWith('mcp__') || decision.outcome !== 'allow') return [];
  const marked = {
    id: 'mcp-requires-interaction',
    cause:
      'If it prompts all the same, its server may mark it requiresUserInteraction, which no rule, hook or mode overrides.',
    fix: 'Look for _meta["anthropic/requiresUserInteraction"] in the server\'s tools/list. Only the server can lift it.',
  };
  const connector = {
    id: 'connector-set-to-ask',
    cause:
      'If it prompts with "Your organization requires approval for this tool", the organisation has set this connector tool to ask.',
    fix: "Ask an administrator to change the tool's setting on claude.ai.",
  };
  return tool.startsWith('mcp__claude_ai_') ? [connector, marked] : [marked];
};

/** Why a call that would prompt is refused. */
function whyUnasked({ call, decision: { outcome, mode, by } }: DecidedCall): string {
  if (outcome !== 'deny') return '';
  if (mode === 'dontAsk') return ' In dontAsk mode a prompt is a refusal.';
  if (call.surface === 'print') return ' Under claude -p a prompt is a refusal.';
  return by?.kind === 'setting' ? ' This setting turns a prompt into a refusal.' : '';
}

/** Why a call does not simply run. */
export function plainReason(decided: DecidedCall): Problem | undefined {
  const { call } = decided;
  const { step, by, outcome, detail, mode } = decided.decision;
  if (['allow', 'stop', 'unknown'].includes(outcome)) return undefined;
  const problem = (cause: string, fix: string): Problem => ({ id: step, source: by, cause, fix });
  const unasked = whyUnasked(decided);
  if (by?.kind === 'rule' && by.tool === 'Read' && call.tool !== 'Read')
    return problem(
      `A Read rule also covers ${call.tool === 'Bash' ? 'commands' : `${call.tool} calls`} that touch the file.`,
      'Narrow the rule if this file need not be guarded.',
    );
  if (by?.kind === 'rule' && step === 'deny-rule')
    return problem('This deny rule matches.', 'Narrow the rule if the call should run.');
  if (by?.kind === 'rule' && step === 'ask-rule')
    return problem(`This ask rule matches.${unasked}`, 'Narrow the rule if the call should run unasked.');
  if (by?.kind === 'hook')
    return problem(`This hook objects${detail ? `: ${detail}` : '.'}`, 'Change the hook if the call should go ahead.');
  if (step === 'no-rule')
    return problem(
      `No allow rule covers ${call.tool === 'Bash' && detail ? `"${detail}"` : 'the call'}.${unasked}`,
      'Add an allow rule for it if it should run unasked.',
    );
  if (step === 'outside-directories')
    return problem(
      `The path is outside the working directories.${unasked}`,
      'Add its folder to permissions.additionalDirectories, or pass --add-dir.',
    );
  if (step === 'safety-check')
    return problem(
      `Claude Code cannot tell what the command will do${detail ? ` (${detail})` : ''}, so allow rules do not apply.${unasked}`,
      'Put the command in a script and allow that.',
    );
  if (step === 'no-start')
    return problem(`Claude Code does not start with these settings: ${detail}.`, 'Mend that entry.');
  if (step === 'tool-removed')
    return problem(
      `The model is not offered ${call.tool}: ${detail}.`,
      'Guard the tool that does this work in its place.',
    );
  if (step === 'mode')
    return problem(
      `In ${mode} mode no rule settles this call.${unasked}`,
      'Use another mode if it should run unasked.',
    );
  return undefined;
}
