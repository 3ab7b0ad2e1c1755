// What is known of each key: its default, its scopes, its weight, and whether its effect is compared.

import type { Kind } from '../../model/report.js';
import { isOff } from '../../setup/model.js';
import type { Policy, Setting } from '../../setup/types.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { WITNESSED } from '../../versions/settings.generated.js';
import type { Comparison } from '../comparison.js';
import KEYS from './setting-keys.json' with { type: 'json' };

const DEFAULTS: Readonly<Record<string, unknown>> = KEYS.defaults;
/** Unset, these are off. */
const OFF_BY_DEFAULT = /^env\.(OTEL_|\w*TELEMETRY|\w*DISABLE_)/;

const isAmong = (key: string, keys: readonly string[]): boolean => keys.some((one) => `${key}.`.startsWith(`${one}.`));

/** Whether nothing is lost with it, since it asks for what happens anyway. */
export function restatesDefault({ key, value }: Setting): boolean {
  if (key.startsWith('env.')) return OFF_BY_DEFAULT.test(key) && isOff(value);
  return value === (DEFAULTS[key] ?? false);
}

/** Whether the newest docs say that the key is read from the scope that it is written in. */
export function isInItsScope({ key, origin: { scope } }: Setting): boolean {
  if (isAmong(key, KEYS.managedOnly)) return scope === 'managed';
  return scope !== 'project' || !isAmong(key, KEYS.notFromProjects);
}

/** Those of some dotted keys that a scope sets. */
export const writtenAmong = (keys: readonly string[], policy: Policy): string[] =>
  keys.filter((key) => policy.keys.includes(key.split('.', 1)[0] as string) && policy.setting(key));

/** Whether recorded calls show its effect, and the engine models it. */
export const isRecorded = (key: string): boolean => isAmong(key, KEYS.recorded);

/** What its owner loses on a release that does not know the key, where they would act on that. */
export function lossWithout(key: string): Kind | undefined {
  if (KEYS.guards.includes(key)) return 'guard-lost';
  return KEYS.neededToWork.includes(key) ? 'stops-working' : undefined;
}

const COMPARED = [...KEYS.recorded, ...WITNESSED];
/** Claude Code only hands any other variable on. */
const OWN_VARIABLE =
  /^env\.(ANTHROPIC|API_(FORCE|TIMEOUT)|BASH_(DEFAULT|MAX)|CLAUDE|DISABLE|ENABLE|FORCE|MAX|MCP|OTEL|USE_BUILTIN|VERTEX)_/;
const REMARK = /(^|\.)([$_#]|\/\/)/;

function uncomparedIn(key: string, policy: Policy): string[] {
  if (REMARK.test(key) || (key.startsWith('env.') && !OWN_VARIABLE.test(key))) return [];
  const members = COMPARED.some((one) => one.startsWith(`${key}.`)) && policy.setting(key)?.value;
  if (members && typeof members === 'object')
    return Object.keys(members).flatMap((name) => uncomparedIn(`${key}.${name}`, policy));
  return COMPARED.includes(key) ? [] : [key];
}

/** The keys and variables of a setup whose effect is not compared. */
export function uncomparedSettings({ setup, range, surface }: Comparison): string[] {
  const policies = [range.from, range.to].map((release) => setup.policy(behaviourOf(release), surface));
  return [...new Set(policies.flatMap((policy) => policy.keys.flatMap((key) => uncomparedIn(key, policy))))];
}
