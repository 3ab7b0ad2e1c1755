// Whether a release reads a setting or an `env` variable from the scope that it is written in.
import { isDeepStrictEqual } from 'node:util';
import { type Fact, factOn, factsOfSubject } from '../../engine/hook-protocol/census.js';
import type { Surface } from '../../model/call.js';
import type { Setting } from '../../setup/types.js';
import { type Behaviour, behaviourOf } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import { arrivalTracks } from './setting-arrivals.js';
import { lossWithout, restatesDefault, writtenAmong } from './setting-keys.js';
import { modelTracks } from './setting-models.js';
import { stateTimeline, type Track, worksOnlyWhen } from './track.js';

const SUBJECTS = ['user', 'project', 'local', 'cli', 'managed'].map((scope) => `setting:${scope}`);

/** The census holds only the facts that move. One XDG variable stands for those that it did not try. */
function factsOf({ key, origin }: Setting, surface: Surface): Fact[] {
  const variables = factsOfSubject(`env:${origin.scope}`, surface);
  const name = key.startsWith('env.') ? key.slice('env.'.length) : '';
  const variable = variables[name] ?? (name.startsWith('XDG_') ? variables.XDG_CONFIG_HOME : undefined);
  const inScope = factsOfSubject(`setting:${origin.scope}`, surface)[key];
  return [variable, inScope].filter((fact) => fact !== undefined);
}

/** `written` holds each scope's value for the key, in rising precedence. The same value may still come from another. */
function settingTrack(comparison: Comparison, setting: Setting, written: readonly Setting[]): Track {
  const isRead = (one: Setting, behaviour: Behaviour): boolean =>
    factsOf(one, comparison.surface).every((fact) => factOn(fact, behaviour) === true);
  return {
    subject: `this ${setting.key.startsWith('env.') ? 'variable' : 'setting'}`,
    timeline: stateTimeline(comparison, (_, behaviour) => {
      const inForce = isRead(setting, behaviour) ? setting : written.findLast((other) => isRead(other, behaviour));
      return { label: isDeepStrictEqual(inForce?.value, setting.value) ? 'in force' : 'ignored', by: setting };
    }),
    weigh: worksOnlyWhen('in force', lossWithout(setting.key)),
  };
}

export function settingTracks(comparison: Comparison): Track[] {
  const { setup, range, surface } = comparison;
  const policy = setup.policy(behaviourOf(range.from), surface);
  const observed = SUBJECTS.flatMap((subject) => Object.keys(factsOfSubject(subject, surface)));
  const keys = new Set([...Object.keys(policy.env).map((name) => `env.${name}`), ...writtenAmong(observed, policy)]);
  const tracks = [...keys].flatMap((key) => {
    const written = policy.settingInEachScope(key);
    // Lists and objects add up over the scopes. Of other values, the highest wins.
    return written
      .filter((setting) => setting === written.at(-1) || typeof setting.value === 'object')
      .filter((setting) => factsOf(setting, surface).length > 0 && (written.length > 1 || !restatesDefault(setting)))
      .map((setting) => settingTrack(comparison, setting, written));
  });
  return [...tracks, ...arrivalTracks(comparison, policy), ...modelTracks(comparison, policy)];
}
