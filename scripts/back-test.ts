// npm run back-test: which changes would `catch-up` have noticed, with only the recordings that were not made for them?
import { Command } from 'commander';
import type { Evaluation } from '../src/compare/evaluate.js';
import { kindOf } from '../src/compare/kinds.js';
import { predict } from '../src/real-releases/scenario/predict.js';
import { readRecordings } from '../src/real-releases/scenario/recordings.js';
import type { RecordedCall, Recording } from '../src/real-releases/scenario/scenario.js';
import { type ChangeId, flipsOf } from '../src/versions/behaviour.js';
import { BASELINE, CHANGES } from '../src/versions/data.generated.js';
import { NEWEST, parseRelease, positionOf } from '../src/versions/releases.js';
import { type CensusMove, claimOf, movesIn, onlyAdds } from './census/compile.js';
import { readCensus } from './census/files.js';
import { newNameOf } from './census/new-names.js';
import { entriesOf, LIST_NAMES } from './generated/list-entries.js';

const { after, until } = new Command('npm run back-test --')
  .requiredOption('--after <release>', 'test the changes that came after this release', parseRelease)
  .option('--until <release>', 'and up to this one', parseRelease, NEWEST)
  .parse()
  .opts();

/** The `likely` ones do not count: their calls were picked because a known change moves them. Nor do later keys. */
const GENERATED = /^(list|sweep)-(?!wrong-values)/;

const ids = Object.keys(CHANGES) as ChangeId[];
const isInRange = (position: number): boolean => position > positionOf(after) && position <= positionOf(until);
const firstFlip = (id: ChangeId): number => flipsOf(id)[0] as number;
const listedFrom = new Map(LIST_NAMES.flatMap(entriesOf).map(({ id, since }) => [id, since]));

/** Whether a call would have been on file before the release at `position` came out. */
function predates(position: number, id: ChangeId, { name }: Recording, { entry }: RecordedCall): boolean {
  if (GENERATED.test(name)) return (listedFrom.get(entry ?? '') ?? 0) < position;
  const citing = ids.filter((each) => CHANGES[each].evidence.recordings.includes(name));
  if (citing.includes(id)) return false;
  return BASELINE.evidence.recordings.includes(name) || citing.some((each) => firstFlip(each) < position);
}

function* stepsIn({ call, courses: [{ timeline }] }: Evaluation) {
  for (const [i, { position, causes, value }] of timeline.entries()) {
    const before = timeline[i - 1]?.value;
    if (!before || !isInRange(position)) continue;
    for (const id of causes)
      yield {
        id,
        position,
        losesGuard: kindOf(call.tool, before, value, id) === 'guard-lost',
        addsGuard: kindOf(call.tool, value, before) === 'guard-lost',
      };
  }
}

const sets = () => new Set<ChangeId>();
const [noticed, byGenerated, losing, adding, likely] = [sets(), sets(), sets(), sets(), sets()];

for (const recording of readRecordings()) {
  const calls = recording.calls.filter(({ waiver }) => !waiver);
  for (const [i, evaluation] of (await predict({ ...recording, calls }, after, until)).entries())
    for (const { id, position, losesGuard, addsGuard } of stepsIn(evaluation)) {
      if (losesGuard) losing.add(id);
      if (addsGuard) adding.add(id);
      if (recording.name.startsWith('likely-')) likely.add(id);
      if (!predates(position, id, recording, calls[i] as RecordedCall)) continue;
      noticed.add(id);
      if (GENERATED.test(recording.name)) byGenerated.add(id);
    }
}

/** The census speaks up at what is lost or changed, and at a new tool or event. A new key is tried with a wrong value. */
function changesShownBy(move: CensusMove): ChangeId[] {
  const added = newNameOf(move);
  const claim = !onlyAdds(move) && claimOf(move, CHANGES);
  if (!added) return claim ? [claim.id as ChangeId] : [];
  return entriesOf(added.list)
    .flatMap(({ key, changes }) => (key.split(/[:@]/)[0] === added.name ? changes : []))
    .filter((id) => flipsOf(id).includes(positionOf(move.release)));
}

const moves = movesIn(readCensus()).filter(({ release }) => isInRange(positionOf(release)));
const byCensus = new Set(moves.flatMap(changesShownBy));
for (const id of byCensus) noticed.add(id);

const tested = ids.filter((id) => flipsOf(id).some(isInRange));
const GROUPS = { 'loses a guard': losing, 'moves a likely call': likely, 'loses a guard on a downgrade': adding };
const groupsOf = (id: ChangeId): string[] =>
  Object.entries(GROUPS).flatMap(([name, members]) => (members.has(id) ? name : []));

for (const [name, members] of Object.entries({ all: new Set(tested), ...GROUPS })) {
  const among = (found: Set<ChangeId>): number => [...members].filter((id) => found.has(id)).length;
  console.log(
    `${name}: ${among(noticed)} of ${members.size} noticed; ${among(byGenerated)} by generated scenarios, ${among(byCensus)} by the census`,
  );
}
for (const id of tested.filter((each) => !noticed.has(each)))
  console.log([`  missed: ${id}`, ...groupsOf(id)].join('; '));
