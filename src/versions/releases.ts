import compare from 'semver/functions/compare.js';
import valid from 'semver/functions/valid.js';
import { InputError } from '../support/errors.js';
import { RELEASES } from './data.generated.js';

export { RELEASES };
export const OLDEST = RELEASES[0] as string;
export const NEWEST = RELEASES.at(-1) as string;

const POSITIONS = new Map(RELEASES.map((release, position) => [release, position]));

/** Negative when `a` is the older. Known releases are not parsed, as the data is sorted by release on each run. */
export function compareReleases(a: string, b: string): number {
  const first = POSITIONS.get(a);
  const second = POSITIONS.get(b);
  return first === undefined || second === undefined ? compare(a, b) : first - second;
}

export const isNewerThanData = (version: string): boolean => !POSITIONS.has(version) && compare(version, NEWEST) > 0;

export const releaseAt = (position: number): string => RELEASES[position] as string;

/** A release's place in RELEASES. One that is newer than the data stands in the newest's place. */
export const positionOf = (version: string): number => POSITIONS.get(version) ?? RELEASES.length - 1;

/** Reads a version as people paste it: `v2.1.76`, `2.1.272 (Claude Code)`, `latest`. It may be newer than the data. */
export function parseRelease(text: string): string {
  if (/^(latest|newest)$/i.test(text.trim())) return NEWEST;
  const version = valid(/(?<![\d.])\d+\.\d+\.\d+(?![\d.-])/.exec(text)?.[0]);
  if (!version) throw new InputError(`"${text}" is not a Claude Code version. Write one like ${NEWEST}.`);
  if (POSITIONS.has(version) || isNewerThanData(version)) return version;
  const next = RELEASES.findIndex((release) => compare(release, version) > 0);
  if (next === 0)
    throw new InputError(`${version} is older than the data. The oldest release that works is ${OLDEST}.`);
  throw new InputError(
    `${version} was never published. The nearest releases are ${RELEASES[next - 1]} and ${RELEASES[next]}.`,
  );
}
