import { MODES, type Mode, type Surface } from '../model/call.js';
import type { Behaviour } from '../versions/behaviour.js';
import { isProjectScope } from './locations.js';
import type { Policy, Setting, Setup } from './types.js';

export interface StartMode {
  readonly mode: Mode;
  /** The setting that chose the mode, or that ruled out the one asked for. */
  readonly by?: Setting;
}

const DEFAULT_MODE = 'permissions.defaultMode';

const LOCKS: Partial<Record<Mode, readonly string[]>> = {
  bypassPermissions: ['permissions.disableBypassPermissionsMode'],
  auto: ['disableAutoMode', 'permissions.disableAutoMode'],
};

const lockOn = (mode: Mode, policy: Policy): Setting | undefined =>
  LOCKS[mode]?.map((key) => policy.setting(key)).find((setting) => setting?.value === 'disable');

/** A repository's files cannot select the modes that run calls unasked. */
function isIgnored({ value, origin }: Setting, behaviour: Behaviour): boolean {
  if (!isProjectScope(origin.scope)) return false;
  if (value === 'auto') return behaviour.has('project-cannot-select-auto');
  return value === 'bypassPermissions' && behaviour.has('project-cannot-select-bypass');
}

/** On older releases, an ignored mode also hides those of lower scopes. */
function modeBelowIgnored(policy: Policy, behaviour: Behaviour): Setting | undefined {
  const lower = policy.settingInEachScope(DEFAULT_MODE).findLast((mode) => !isIgnored(mode, behaviour));
  return lower && behaviour.has('ignored-mode-yields-to-lower-scope') ? lower : undefined;
}

function tryMode(mode: Mode, policy: Policy, behaviour: Behaviour, by?: Setting): StartMode {
  const lock = lockOn(mode, policy);
  if (lock) return { mode: 'default', by: lock };
  return { mode: mode === 'auto' && !behaviour.has('auto-mode-available') ? 'default' : mode, by };
}

/** The mode in which a session starts. `flag` is `--permission-mode`, for a call that brings its own. */
export function startMode(
  setup: Setup,
  policy: Policy,
  surface: Surface,
  behaviour: Behaviour,
  flag: Mode | undefined = setup.options.mode,
): StartMode {
  const bypassLock = flag === 'bypassPermissions' ? lockOn(flag, policy) : undefined;
  if (flag && !bypassLock) return tryMode(flag, policy, behaviour);
  const habits = surface === 'interactive' ? setup.habits : undefined;
  const written = habits?.usesOnlyEditor
    ? policy.settingInEachScope(DEFAULT_MODE).findLast(({ origin }) => !isProjectScope(origin.scope))
    : policy.setting(DEFAULT_MODE);
  const chosen = written && isIgnored(written, behaviour) ? modeBelowIgnored(policy, behaviour) : written;
  if (chosen) return tryMode(MODES.find((mode) => mode === chosen.value) ?? 'default', policy, behaviour, chosen);
  const by = bypassLock ?? written;
  if (written?.value === 'bypassPermissions' || lockOn('auto', policy)) return { mode: 'default', by };
  const change = surface === 'interactive' ? 'terminal-starts-in-auto' : 'headless-starts-in-auto';
  const startsInAuto =
    habits?.autoFrom === undefined ? behaviour.has(change) : behaviour.reaches(habits.autoFrom, change);
  return { mode: startsInAuto ? 'auto' : 'default', by };
}
