// Whether a call runs in the sandbox, and whether that approves it.

import type { ToolInput } from '../../../../model/call.js';
import { isProjectScope } from '../../../../setup/locations.js';
import type { Setting } from '../../../../setup/types.js';
import type { ChangeId } from '../../../../versions/behaviour.js';
import type { Context } from '../../../types.js';
import { MAX_COMMAND_LENGTH, parserOf } from '../../parse/script.js';
import type { Script } from '../../parse/syntax.js';
import { exclusionOf } from './exclusions.js';

/** The setting under which a call is approved for running in the sandbox. */
export type Sandbox = Setting;

const NO_ESCAPE = 'sandbox.allowUnsandboxedCommands';

const isFromProject = ({ origin }: Setting): boolean => isProjectScope(origin.scope);

function isRequiredByAdmin({ policy }: Context): boolean {
  const demands = (key: string, wanted: boolean): boolean =>
    policy.settingInEachScope(key).some(({ origin, value }) => origin.scope === 'managed' && value === wanted);
  return demands(NO_ESCAPE, false) || demands('sandbox.network.allowManagedDomainsOnly', true);
}

/** Whether, from a change on, the project has no say in a setting that it makes. */
const overrulesProject = (settings: readonly Setting[], change: ChangeId, context: Context): boolean =>
  settings.some(isFromProject) && isRequiredByAdmin(context) && context.behaviour.has(change);

function enabledSandbox(context: Context): Setting | undefined {
  const { policy, setup } = context;
  const enabled = policy.setting('sandbox.enabled');
  if (!enabled || setup.options.platform === 'win32') return undefined;
  if (enabled.value === true) return enabled;
  if (!overrulesProject([enabled], 'project-cannot-disable-required-sandbox', context)) return undefined;
  const own = policy.settingInEachScope('sandbox.enabled').findLast((setting) => !isFromProject(setting));
  return own?.value === true ? own : undefined;
}

const EXCLUDED = 'sandbox.excludedCommands';

const patternsIn = (settings: readonly Setting[]): string[] => settings.flatMap(({ value }) => value as string[]);

function exclusions(context: Context): readonly Setting[] {
  if (!context.policy.setting(EXCLUDED)) return [];
  const all = context.policy.settingInEachScope(EXCLUDED);
  const isOverruled = overrulesProject(all, 'required-sandbox-ignores-project-exclusions', context);
  return isOverruled ? all.filter((setting) => !isFromProject(setting)) : all;
}

/** Whether the user or an administrator, not just the project, lets no command out of the sandbox. */
export const isStrict = ({ policy }: Context): boolean =>
  policy.settingInEachScope(NO_ESCAPE).findLast((setting) => !isFromProject(setting))?.value === false;

export const leavesSandbox = (input: ToolInput, context: Context): boolean =>
  input.dangerouslyDisableSandbox === true &&
  enabledSandbox(context) !== undefined &&
  context.policy.setting(NO_ESCAPE)?.value !== false;

const staysInside = (script: Script, input: ToolInput, context: Context): boolean =>
  !leavesSandbox(input, context) &&
  exclusionOf(script, patternsIn(exclusions(context)), context.behaviour) !== 'excluded';

/**
 * Where a Bash call runs, when some scope turns the sandbox on. `by` is the list of excluded commands that names it,
 * heeded or not, or else the setting that turns the sandbox on.
 */
export function sandboxOf(input: ToolInput, context: Context): { isInside: boolean; by: Setting } | undefined {
  const { policy, setup, behaviour } = context;
  const turnedOn = policy.settingInEachScope('sandbox.enabled').findLast(({ value }) => value === true);
  if (!turnedOn) return undefined;
  const script = parserOf(setup)(String(input.command ?? '').slice(0, MAX_COMMAND_LENGTH));
  const naming = policy
    .settingInEachScope(EXCLUDED)
    .findLast((list) => exclusionOf(script, patternsIn([list]), behaviour));
  const isInside = enabledSandbox(context) !== undefined && staysInside(script, input, context);
  return { isInside, by: naming ?? turnedOn };
}

/** Present when the call would run in the sandbox, and that is enough to approve it. */
export function approvingSandbox(script: Script, input: ToolInput, context: Context): Sandbox | undefined {
  const { policy, behaviour, mode } = context;
  const enabled = enabledSandbox(context);
  if (!enabled || !staysInside(script, input, context)) return undefined;
  const chosen = policy.setting('sandbox.autoAllowBashIfSandboxed');
  if (chosen ? chosen.value !== true : behaviour.has('sandbox-auto-allow-off-by-default')) return undefined;
  if (mode === 'plan' && behaviour.has('plan-ignores-sandbox-auto-allow')) return undefined;
  const isBroken = context.setup.options.platform === 'linux' && behaviour.has('sandbox-auto-allow-broken');
  return isBroken ? undefined : (chosen ?? enabled);
}
