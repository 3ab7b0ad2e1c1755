import type { ToolInput } from '../../calls/call.js';
import type { Setting } from '../../setup/types.js';
import type { Context, Verdict } from '../types.js';
import { changesDirectory } from './directories.js';
import { judgeFiles } from './files.js';
import { compilePattern } from './patterns.js';
import { matchAny, matchExactly } from './rules.js';
import { HIDDEN_COMMENT } from './source-checks.js';
import { isSafeVariable, matchAsAllow } from './spellings.js';
import type { Command, Script, ShellWord } from './syntax.js';

/** The setting under which a call is approved for running in the sandbox. */
export type Sandbox = Setting;

function enabledSandbox({ policy, setup }: Context): Setting | undefined {
  const enabled = policy.setting('sandbox.enabled');
  return enabled?.value === true && setup.options.platform !== 'win32' ? enabled : undefined;
}

export function leavesSandbox(input: ToolInput, context: Context): boolean {
  if (input.dangerouslyDisableSandbox !== true || !enabledSandbox(context)) return false;
  return context.policy.setting('sandbox.allowUnsandboxedCommands')?.value !== false;
}

function isExcluded({ commands }: Script, { policy, behaviour }: Context): boolean {
  const excluded = policy.setting('sandbox.excludedCommands')?.value;
  if (!Array.isArray(excluded)) return false;
  const patterns = excluded.map((content) => compilePattern(String(content)));
  const matches = (command: Command): boolean =>
    matchAsAllow(command, behaviour, (text) => patterns.some((pattern) => pattern.matches(text))) === true;
  return commands.some(matches) && (commands.every(matches) || !behaviour.has('sandbox-exclusion-needs-every-part'));
}

/** Present when the call would run in the sandbox, and that is enough to approve it. */
export function approvingSandbox(script: Script, input: ToolInput, context: Context): Sandbox | undefined {
  const { policy, behaviour, mode } = context;
  const enabled = enabledSandbox(context);
  if (!enabled || leavesSandbox(input, context) || isExcluded(script, context)) return undefined;
  const chosen = policy.setting('sandbox.autoAllowBashIfSandboxed');
  if (chosen ? chosen.value !== true : behaviour.has('sandbox-auto-allow-off-by-default')) return undefined;
  if (mode === 'plan' && behaviour.has('plan-ignores-sandbox-auto-allow')) return undefined;
  const isBroken = context.setup.options.platform === 'linux' && behaviour.has('sandbox-auto-allow-broken');
  return isBroken ? undefined : (chosen ?? enabled);
}

function setsVariable({ assignments, words }: Command, { behaviour }: Context): boolean {
  const names = [
    ...assignments.map(({ name }) => name),
    ...words.flatMap(({ value }) => /^\w+(?==)/.exec(value) ?? []),
  ];
  return names.some((name) => !isSafeVariable(name, behaviour)) && behaviour.has('unsafe-prefix-prompts');
}

/** An argument such as `x = 1`, which a release takes for shell arithmetic. */
function seemsToAssign({ words }: Command, { behaviour }: Context): boolean {
  const suspects = words.filter(({ value }) => !value.startsWith('-') && /\w[ \t]*=/.test(value));
  if (suspects.length === 0 || !behaviour.has('sandbox-checks-inline-assignments')) return false;
  const isScript = (word: ShellWord): boolean =>
    /^-[ce]$/.test(words[words.indexOf(word) - 1]?.value ?? '') && !/^\w+\s*=/.test(word.value);
  return !suspects.every(isScript) || !behaviour.has('sandbox-allows-inline-scripts');
}

/** Whether a release that parses commands lets the sandbox approve this one. `hazard` is what else it would prompt for. */
export function fitsSandbox(script: Script, hazard: string | undefined, context: Context): boolean {
  const { behaviour } = context;
  if (script.commands.some((it) => setsVariable(it, context))) return false;
  if (!hazard) return !script.commands.some((it) => seemsToAssign(it, context));
  if (hazard === HIDDEN_COMMENT) return behaviour.has('sandbox-allows-quoted-comments');
  if (script.obstacles.has('a compound command') || script.commands.some(({ words }) => words[0]?.dynamic))
    return false;
  if (hazard === 'an unquoted heredoc') return behaviour.has('sandbox-allows-unquoted-heredocs');
  if (hazard === 'text after a heredoc marker')
    return script.stages.length > 1 && behaviour.has('sandbox-allows-piped-heredocs');
  const isExpansion = ['a variable', 'a substitution', 'a brace expansion'].includes(hazard);
  return isExpansion && behaviour.has('sandbox-allows-expansions');
}

/** The commands that rules are tried on before the sandbox approves. */
export function seenInSandbox(
  script: Script,
  commands: readonly Command[],
  { behaviour }: Context,
): readonly Command[] {
  const isHidden = ({ within, assignments }: Command): boolean =>
    within === 'group' || within === 'substitution' || assignments.some(({ raw }) => raw.includes('$'));
  const hidesAny = script.commands.some(isHidden) && !behaviour.has('sandbox-rules-see-past-prefixes');
  return hidesAny ? commands.filter((command) => !isHidden(command)) : commands;
}

function mayRemoveTooMuch(commands: readonly Command[], context: Context): boolean {
  const removals = commands.filter(({ words }) => words[0]?.value === 'rm' || words[0]?.value === 'rmdir');
  const moves = commands.some((command) => changesDirectory(command, context.behaviour));
  return removals.some((command) => moves || judgeFiles(command, context)?.step === 'critical-removal');
}

/** In the sandbox, only the user's Bash rules and a dangerous removal stand in a command's way. */
export function autoAllow(
  script: Script,
  commands: readonly Command[],
  by: Sandbox,
  context: Context,
): Verdict | undefined {
  const text = script.source.trim();
  for (const list of ['deny', 'ask'] as const) {
    const verdict = matchExactly(list, text, context) ?? matchAny(list, commands, context);
    if (verdict) return verdict;
  }
  if (mayRemoveTooMuch(commands, context) && context.behaviour.has('critical-removal-always-asks')) return undefined;
  return { outcome: 'allow', step: 'sandbox', by };
}
