import { expect, test } from 'vitest';
import { withConfirmation } from '../scripts/catch-up/confirmed.js';
import { entriesOf, LIST_NAMES, releasesFor } from '../scripts/generated/list-entries.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';

const askedOn = new Map();
for (const { calls, releases } of withConfirmation(readRecordings()))
  for (const { entry } of calls) if (entry) askedOn.set(entry, [...(askedOn.get(entry) ?? []), ...releases]);

test.each(LIST_NAMES)('each entry of %s is recorded on the oldest and newest, and where it comes or goes', (list) => {
  const lacking = entriesOf(list).filter((entry) =>
    releasesFor([entry]).some((release) => !askedOn.get(entry.id)?.includes(release)),
  );
  expect(
    lacking.map(({ key }) => key),
    `npm run record:generated -- --only list-${list}`,
  ).toEqual([]);
});
