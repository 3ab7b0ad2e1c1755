// Takes the census of settings on a release that is newer than the data, and holds what has moved against the user's.
import type { Comparison } from '../../compare/comparison.js';
import type { Shift } from '../../compare/shifts.js';
import { flagUsers } from '../../compare/tracks/setting-flags.js';
import { restatesDefault } from '../../compare/tracks/setting-keys.js';
import { effortIn, PROBED_EFFORT } from '../../compare/tracks/setting-models.js';
import type { Facts, Play } from '../../real-releases/census/play.js';
import { SETTINGS_PLAYS } from '../../real-releases/census/settings/index.js';
import type { SettingsPlay } from '../../real-releases/census/settings/scopes.js';
import { performPlay } from '../../real-releases/census/take.js';
import { OracleError } from '../../real-releases/errors.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import { modelNameIn } from '../../setup/model.js';
import type { Source } from '../../setup/types.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { isNewerThanData, NEWEST } from '../../versions/releases.js';

const EXPANDED = 'its value';
const WORKING: readonly unknown[] = [true, EXPANDED, PROBED_EFFORT];

/** What of the user's a fact speaks of, such as `TMPDIR` of `env:project`. */
function sourcesOf({ setup, range, surface }: Comparison, subject: string, aspect: string): Source[] {
  const [kind, place] = subject.split(':');
  if (kind === 'flag') return flagUsers(setup, aspect);
  if (kind === 'mcp')
    return [...setup.mcpServers.values()].flatMap(({ entry, placeholders }) =>
      entry && placeholders?.some((one) => one.place === place && `\${${one.name}}` === aspect) ? entry : [],
    );
  const policy = setup.policy(behaviourOf(range.from), surface);
  if (place?.startsWith('effort-')) {
    const effort = aspect === modelNameIn(policy) ? effortIn(policy) : undefined;
    return effort && (effort.origin.scope === 'user') === (place === 'effort-user') ? [effort] : [];
  }
  const written = policy.settingInEachScope(kind === 'env' ? `env.${aspect}` : aspect);
  return written.slice(-1).filter((setting) => setting.origin.scope === place && !restatesDefault(setting));
}

function isAboutSetup(comparison: Comparison, play: SettingsPlay): boolean {
  return Object.entries(play.tries ?? play.read([], 'sdk')).some(([subject, aspects]) =>
    Object.keys(aspects).some((aspect) => sourcesOf(comparison, subject, aspect).length > 0),
  );
}

/** The facts that held and no longer do. */
export function lostSettings(comparison: Comparison, before: Facts, after: Facts): Shift[] {
  return Object.entries(before).flatMap(([subject, aspects]) =>
    Object.entries(aspects).flatMap(([aspect, value]) => {
      const now = after[subject]?.[aspect];
      if (now === value || !WORKING.includes(value)) return [];
      const labels =
        value === EXPANDED ? { before: value, after: String(now) } : { before: 'in force', after: 'ignored' };
      return sourcesOf(comparison, subject, aspect).map(
        (source): Shift => ({
          subject: aspect,
          position: comparison.range.high,
          kind: 'stops-working',
          level: 'breaks',
          ...labels,
          source,
          own: true,
        }),
      );
    }),
  );
}

/** The data speaks up to its newest release, so that one stands for a release inside it. */
export async function settingsAhead(
  comparison: Comparison,
  cache: ReleaseCache,
  onStatus?: (message: string) => void,
): Promise<{ shifts: Shift[]; gaps: string[] }> {
  const { from, to, beyondData } = comparison.range;
  const shifts: Shift[] = [];
  const gaps = new Set<string>();
  async function take(play: Play, named: string): Promise<Facts | undefined> {
    const release = isNewerThanData(named) ? named : NEWEST;
    onStatus?.(`Asking ${release} about settings (${play.name})`);
    const surface = play.surfaces.includes(comparison.surface) ? comparison.surface : 'sdk';
    const unknown = `What ${release} does with settings is not known in full`;
    try {
      const { steps, failure } = await performPlay(play, surface, release, cache);
      if (!failure) return play.read(steps, surface);
      gaps.add(`${unknown}: it ${failure}.`);
    } catch (error) {
      // A play may need a program that the setup does not.
      if (!(error instanceof OracleError)) throw error;
      gaps.add(`${unknown}. ${error.message}`);
    }
    return undefined;
  }
  for (const play of beyondData ? SETTINGS_PLAYS.filter((one) => isAboutSetup(comparison, one)) : []) {
    const [before, after] = [await take(play, from), await take(play, to)];
    if (before && after) shifts.push(...lostSettings(comparison, before, after));
  }
  return { shifts, gaps: [...gaps] };
}
