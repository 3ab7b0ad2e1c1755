// Whether a call runs in the sandbox, and whether that approves it.

import type { ToolInput } from '../../../../model/call.js';
import { isProjectScope } from '../../../../setup/locations.js';
import type { Setting } from '../../../../setup/types.js';
import type { ChangeId } from '../../../../versions/behaviour.js';
import type { Context } from '../../../types.js';
import type { Script } from '../../parse/syntax.js';
import { isExcluded } from './exclusions.js';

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

function exclusions(context: Context): string[] {
  const key = 'sandbox.excludedCommands';
  if (!context.policy.setting(key)) return [];
  const all = context.policy.settingInEachScope(key);
  const isOverruled = overrulesProject(all, 'required-sandbox-ignores-project-exclusions', context);
  return all.flatMap((setting) => (isOverruled && isFromProject(setting) ? [] : (setting.value as string[])));
}

/** Whether the user or an administrator, not just the project, lets no command out of the sandbox. */
export const isStrict = ({ policy }: Context): boolean =>
  policy.settingInEachScope(NO_ESCAPE).findLast((setting) => !isFromProject(setting))?.value === false;

export const leavesSandbox = (input: ToolInput, context: Context): boolean =>
  input.dangerouslyDisableSandbox === true &&
  enabledSandbox(context) !== undefined &&
  context.policy.setting(NO_ESCAPE)?.value !== false;

/** Present when the call would run in the sandbox, and that is enough to approve it. */
export function approvingSandbox(script: Script, input: ToolInput, context: Context): Sandbox | undefined {
  const { policy, behaviour, mode } = context;
  const enabled = enabledSandbox(context);
  if (!enabled || leavesSandbox(input, context) || isExcluded(script, exclusions(context), behaviour)) return undefined;
  const chosen = policy.setting('sandbox.autoAllowBashIfSandboxed');
  if (chosen ? chosen.value !== true : behaviour.has('sandbox-auto-allow-off-by-default')) return undefined;
  if (mode === 'plan' && behaviour.has('plan-ignores-sandbox-auto-allow')) return undefined;
  const isBroken = context.setup.options.platform === 'linux' && behaviour.has('sandbox-auto-allow-broken');
  return isBroken ? undefined : (chosen ?? enabled);
}
