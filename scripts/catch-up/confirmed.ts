// One file says on which release the recordings were last replayed, so that a release that moves nothing rewrites none.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Recording } from '../../src/real-releases/scenario/scenario.js';
import { compareReleases } from '../../src/versions/releases.js';
import { readJson } from '../support.js';

export const CONFIRMED_FILE = 'changelog-data/confirmed.json';

const confirmationSchema = z.strictObject({
  through: z.string(),
  /** By name, a digest of each recording as it was replayed. One that was edited since is not confirmed. */
  recordings: z.record(z.string(), z.string()),
});
type Confirmation = z.infer<typeof confirmationSchema>;

const digestOf = ({ platform, releases, calls, ...setup }: Recording): string =>
  createHash('sha256')
    .update(JSON.stringify([setup, platform, releases, calls]))
    .digest('hex')
    .slice(0, 12);

export const confirmationOf = (recordings: readonly Recording[], through: string): Confirmation => ({
  through,
  recordings: Object.fromEntries(recordings.map((recording) => [recording.name, digestOf(recording)])),
});

/** Each confirmed recording gains the release, on which its calls end as they were last observed to. */
export function withConfirmation(
  stored: readonly Recording[],
  { through, recordings }: Confirmation = readJson(CONFIRMED_FILE, confirmationSchema),
): Recording[] {
  return stored.map((recording) => {
    const { name, releases } = recording;
    const endsEarlier = compareReleases(releases.at(-1) as string, through) < 0;
    const isConfirmed = endsEarlier && recordings[name] === digestOf(recording);
    return isConfirmed ? { ...recording, releases: [...releases, through] } : recording;
  });
}
