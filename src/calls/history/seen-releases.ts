// The releases that transcripts name. The project's own are asked first, then those of the user's other projects.
import { InputError } from '../../support/errors.js';
import { found, type NamedRelease } from '../../versions/named/named-release.js';
import { compareReleases, OLDEST } from '../../versions/releases.js';
import { type Sighting, sightingsAnywhere, sightingsInProject } from './past-sessions.js';
import type { HistoryOptions } from './types.js';

type Where = Pick<HistoryOptions, 'setup' | 'paths'>;

const dayOf = (at: string): string => /^\d{4}-\d\d-\d\d/.exec(at)?.[0] ?? 'an unknown day';

function latestThat(test: (sighting: Sighting) => boolean, where: Where): Sighting | undefined {
  return sightingsInProject(where).find(test) ?? (where.paths ? undefined : sightingsAnywhere(where).find(test));
}

export function lastUsedInProject(where: Where): NamedRelease | undefined {
  const [latest] = sightingsInProject(where);
  return latest && found(latest.version, `what this project's latest session ran, on ${dayOf(latest.at)}`);
}

export function lastUsedAnywhere(where: Where): NamedRelease | undefined {
  const [latest] = where.paths ? sightingsInProject(where) : sightingsAnywhere(where);
  return latest && found(latest.version, `what the latest session in the transcripts ran, on ${dayOf(latest.at)}`);
}

export function usedAt(moment: Date, where: Where): NamedRelease {
  const day = dayOf(moment.toISOString());
  const then = latestThat(({ at }) => Date.parse(at) <= moment.getTime(), where);
  if (then) return found(then.version, `what the transcripts show in use on ${day}`);
  const earliest = sightingsInProject(where).at(-1) ?? (where.paths ? undefined : sightingsAnywhere(where).at(-1));
  if (!earliest) throw new InputError(`No transcript shows which release was in use on ${day}. Name it by its number.`);
  return found(
    earliest.version,
    `the first release in the transcripts, which begin on ${dayOf(earliest.at)}, not ${day}`,
  );
}

/** The release that the user had before the update to `release`. */
export function usedBefore(release: string, where: Where): NamedRelease | undefined {
  const earlier = latestThat(({ version }) => compareReleases(version, release) < 0, where);
  if (!earlier) return undefined;
  if (compareReleases(earlier.version, OLDEST) < 0)
    return {
      release: OLDEST,
      origin: `the oldest known release; the transcripts show ${earlier.version} before the update`,
    };
  return found(earlier.version, `what the transcripts show before the last update, until ${dayOf(earlier.at)}`);
}
