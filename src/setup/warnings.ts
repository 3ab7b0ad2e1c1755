// What a user should know of a setup, whichever releases are compared.
import { behaviourOf } from '../versions/behaviour.js';
import { NEWEST } from '../versions/releases.js';
import { canBlock } from './hook-scripts.js';
import { isToolHook } from './hooks.js';
import type { Policy, Setup } from './types.js';

const SWITCHED_OFF = /^(?:0|false)$/i;

const takesTool = (matcher: string | undefined, tool: string): boolean =>
  !matcher || /^\.?\*$/.test(matcher) || matcher.split(/\W+/).includes(tool);

/** Windows has a second shell tool, which rules and matchers for Bash do not cover. */
function guardsOnlyBash({ rules, hooks, env }: Policy): boolean {
  if (SWITCHED_OFF.test(env.CLAUDE_CODE_USE_POWERSHELL_TOOL ?? '')) return false;
  if (rules.deny.some(({ tool, content }) => tool === 'PowerShell' && content === undefined)) return false;
  const guards = hooks.filter((hook) => isToolHook(hook) && canBlock(hook));
  const hasRule = (tool: string): boolean => [...rules.deny, ...rules.ask].some((rule) => rule.tool === tool);
  const hasHook = (tool: string): boolean => guards.some(({ matcher }) => takesTool(matcher, tool));
  return [hasRule, hasHook].some((covers) => covers('Bash') && !covers('PowerShell'));
}

export function setupWarnings(setup: Setup): string[] {
  const { missingPlugins, options } = setup;
  const policy = setup.policy(behaviourOf(NEWEST), 'interactive');
  return [
    missingPlugins.length > 0 &&
      `Enabled but not installed here, so their hooks were not checked: ${missingPlugins.join(', ')}.`,
    policy.setting('policyHelper')?.origin.scope === 'managed' &&
      'The program that "policyHelper" names was not run, and what it prints replaces the managed settings. Save that as managed-settings.json, and pass its folder as --managed-dir.',
    options.platform === 'win32' &&
      guardsOnlyBash(policy) &&
      'Your guards name Bash and not PowerShell, which newer releases make the main shell on Windows. Add PowerShell(…) rules and match "Bash|PowerShell" in hooks, or set CLAUDE_CODE_USE_POWERSHELL_TOOL to 0 in "env".',
  ].filter((warning) => typeof warning === 'string');
}
