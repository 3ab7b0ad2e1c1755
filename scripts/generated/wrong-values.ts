// A wrong value for each key that a release lists and that the model takes it to forgive. A release that starts to check
// one of them, or brings a key that it checks, gives up the file and the guard in it.

import type { CensusData } from '../../src/engine/hook-protocol/census-data.js';
import { SCHEMA_PLAY } from '../../src/real-releases/census/settings/schema.js';
import { rowIn } from '../../src/real-releases/census/table.js';
import { observedLabel } from '../../src/real-releases/scenario/predict.js';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { settingsFaults } from '../../src/setup/settings-schema.js';
import { emptyTree, treeOf, valueAt } from '../../src/setup/tree.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { readCensus } from '../census/files.js';
import { bash, type Plan } from './plan.js';

const FORM = /^schema:\S+ (?<key>[^\s*]+): (?<form>.*)/;
const IN_A_LIST = /\.0\b/;
/** A key and a key inside it cannot both be wrong in one file, so each depth has a file. */
const SCOPE_BY_DEPTH = ['user', 'project', 'local'];

/** The forms that each dotted key of a release may take. Hooks have lists of their own. */
function keysOf(schemas: CensusData, release: string): Map<string, string[]> {
  const keys = new Map<string, string[]>();
  for (const fact of rowIn(schemas, 'sdk', release).keys()) {
    const { key, form = '' } = FORM.exec(fact)?.groups ?? {};
    if (key && !IN_A_LIST.test(key) && !key.startsWith('hooks')) keys.set(key, [...(keys.get(key) ?? []), form]);
  }
  return keys;
}

const withValue = (settings: unknown, [name, ...rest]: readonly string[], value: unknown): unknown =>
  name === undefined ? value : { ...(settings as object), [name]: withValue(valueAt(settings, name), rest, value) };

const wrongValueFor = (forms: readonly string[]): unknown => (forms.includes('string') ? 1 : 'other');

function isForgiven(settings: unknown, release: string): boolean {
  const faults = settingsFaults(treeOf(settings, emptyTree('user', '').origin));
  return !faults.some(({ applies }) => applies?.(behaviourOf(release)) ?? true);
}

/** On a release that is newer than the data, the model forgives what the newest known one does, and every new key. */
export function wrongValuePlan(schemas: CensusData, release: string): Plan {
  const settings = Object.fromEntries<unknown>(
    SCOPE_BY_DEPTH.map((scope) => [scope, { permissions: { deny: [`Bash(make ${scope})`] } }]),
  );
  for (const [key, forms] of keysOf(schemas, release)) {
    const names = key.split('.');
    const scope = SCOPE_BY_DEPTH[names.length - 1];
    const wrong = scope && withValue(settings[scope], names, wrongValueFor(forms));
    if (scope && isForgiven(wrong, release)) settings[scope] = wrong;
  }
  return {
    name: `sweep-wrong-values-${release}`,
    mode: 'default',
    surface: 'sdk',
    settings: settings as Plan['settings'],
    releases: [release],
    calls: SCOPE_BY_DEPTH.map((scope) => bash(`make ${scope}`)),
  };
}

/** The scopes whose file a release gave up. A key can be checked some releases before it is listed. */
export const scopesGivenUp = ({ calls }: Recording, release: string): string[] =>
  SCOPE_BY_DEPTH.filter((_, i) => observedLabel(calls[i]?.observed ?? {}, release) !== 'deny');

export function wrongValuePlans(): Plan[] {
  const schemas = readCensus()[SCHEMA_PLAY.name] as CensusData;
  return [OLDEST, NEWEST].map((release) => wrongValuePlan(schemas, release));
}
