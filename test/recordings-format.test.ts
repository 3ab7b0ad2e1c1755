import { expect, test } from 'vitest';
import { z } from 'zod';
import { readPackages } from '../scripts/catch-up/packages.js';
import { recordingSchema } from '../scripts/recording-schema.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';
import { compareReleases } from '../src/versions/releases.js';

const packages = readPackages();

function problemIn(recording) {
  const { error } = recordingSchema.safeParse(recording);
  if (error) return z.prettifyError(error);
  const { platform, releases, calls } = recording;
  const unknown = releases.find((release) => !packages[platform]?.[release]);
  if (unknown) return `packages.json names no package for ${unknown} on ${platform}`;
  if (releases.some((release, i) => i > 0 && compareReleases(releases[i - 1], release) >= 0))
    return 'its releases are out of order';
  const isAsked = (steps) => steps[0] === releases[0] && steps.every((release) => releases.includes(release));
  if (!calls.every(({ observed }) => isAsked(Object.keys(observed)))) return 'a call is not observed on its releases';
}

test('each recording fits the schema, and comes from known packages', () => {
  const problems = readRecordings().map((recording) => [recording.name, problemIn(recording)]);
  expect(problems.filter(([, problem]) => problem)).toEqual([]);
});
