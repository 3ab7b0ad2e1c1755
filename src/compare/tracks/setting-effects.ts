// Whether a release reads a setting or an `env` variable from the scope that it is written in.
import { isDeepStrictEqual } from 'node:util';
import { type Fact, factOn, factsOfSubject } from '../../engine/hook-protocol/census.js';
import type { Setting } from '../../setup/types.js';
import { type Behaviour, behaviourOf } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track, worksOnlyWhen } from './track.js';

/** A project can always switch telemetry off. */
const turnsTelemetryOff = ({ key, value }: Setting): boolean =>
  /^env\.(OTEL_|\w*TELEMETRY)/.test(key) && /^(0|false|none|)$/i.test(String(value));

/** The census holds only the facts that move. One XDG variable stands for those that it did not try. */
function factsOf({ key, origin: { scope } }: Setting): Fact[] {
  const variables = factsOfSubject(`env:${scope}`, 'sdk');
  const name = key.startsWith('env.') ? key.slice('env.'.length) : '';
  const variable = variables[name] ?? (name.startsWith('XDG_') ? variables.XDG_CONFIG_HOME : undefined);
  return [variable, factsOfSubject(`setting:${scope}`, 'sdk')[key]].filter((fact) => fact !== undefined);
}

const isRead = (setting: Setting, behaviour: Behaviour): boolean =>
  turnsTelemetryOff(setting) || factsOf(setting).every((fact) => factOn(fact, behaviour) !== false);

/** `written` holds each scope's value for one key, in rising precedence. The same value may still come from another. */
function settingTrack(comparison: Comparison, setting: Setting, written: readonly Setting[]): Track {
  return {
    subject: `this ${setting.key.startsWith('env.') ? 'variable' : 'setting'}`,
    timeline: stateTimeline(comparison, (_, behaviour) => {
      const inForce = written.findLast((other) => isRead(other, behaviour));
      return { label: isDeepStrictEqual(inForce?.value, setting.value) ? 'in force' : 'ignored', by: setting };
    }),
    weigh: worksOnlyWhen('in force'),
  };
}

const SCOPES = ['user', 'project', 'local', 'managed'];

export function settingTracks(comparison: Comparison): Track[] {
  const { setup, range, surface } = comparison;
  const policy = setup.policy(behaviourOf(range.from), surface);
  const keys = new Set([
    ...Object.keys(policy.env).map((name) => `env.${name}`),
    ...SCOPES.flatMap((scope) => Object.keys(factsOfSubject(`setting:${scope}`, 'sdk'))),
  ]);
  return [...keys].flatMap((key) => {
    const written = policy.settingInEachScope(key);
    const highest = written.at(-1);
    return highest && factsOf(highest).length > 0 ? settingTrack(comparison, highest, written) : [];
  });
}
