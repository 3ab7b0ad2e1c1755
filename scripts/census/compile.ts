// Ties each move in the census to the change that claims it, and compiles what the tracks consult.
import fs from 'node:fs';
import gte from 'semver/functions/gte.js';
import sort from 'semver/functions/sort.js';
import type { CensusData, CompiledFact, FactTimeline, FactValue } from '../../src/engine/hook-protocol/census-data.js';
import { isAddition, SEEN, withoutSurface } from '../../src/engine/hook-protocol/census-data.js';
import type { ChangeData } from '../../src/model/changelog-data.js';
import { groupBy } from '../../src/support/groups.js';
import { readCensus } from './files.js';

type Changes = Readonly<Record<string, ChangeData>>;

/** The change that stands for every field and variable that is only added, and that no other claims. */
const MORE_INPUT = 'hooks-get-more-input';
const SENT_LATER: Record<string, string[]> = JSON.parse(
  fs.readFileSync('changelog-data/lists/sent-to-hooks.json', 'utf8'),
).addedBy;
/** A hook's answer is learnt on its first occasion, so the plays with everyday ones come first, from the last here. */
const PLAIN = ['surroundings', 'sessions', 'tools', 'turn'];
const IN_A_LIST = /\.\d+\b/;
const IS_SENT = /^(input|env)\./;
/** Hooks on an event, or the status line. */
const IS_HOOK_SUBJECT = /^([A-Z][a-z]\w+|statusLine)(:|$)/;
/** Of these, only what moves is compiled: the rest is in force on every release. */
const IS_SETTINGS_SUBJECT = /^(env|setting|mcp|flag):/;

/** A fact that has another value from a release on. */
export interface CensusMove {
  readonly play: string;
  readonly subject: string;
  readonly aspect: string;
  readonly release: string;
  /** The earliest release on which it may have moved: an earlier one if its subject was not seen in between. */
  readonly earliest: string;
  /** For a field or variable that is added: the first release that was seen to send it on any occasion, since this one last lacked it. */
  readonly firstSent?: string;
  readonly before: FactValue | null;
  readonly after: FactValue | null;
}

const stepsOf = (timeline: FactTimeline): [string, FactValue | null][] =>
  typeof timeline === 'object' && timeline !== null ? Object.entries(timeline) : [['', timeline]];

function movesOf(play: string, subject: string, aspect: string, aspects: CensusData['facts'][string]): CensusMove[] {
  const steps = stepsOf(aspects[aspect] ?? null);
  const seen = aspect.startsWith(SEEN) ? [] : stepsOf(aspects[SEEN] ?? null).map(([release]) => release);
  return steps.slice(1).map(([release, after], i) => {
    const earliest = seen[seen.indexOf(release) - 1] ?? release;
    return { play, subject, aspect, release, earliest, before: steps[i]?.[1] ?? null, after };
  });
}

const isNewlySent = ({ aspect, before }: CensusMove): boolean => before === null && IS_SENT.test(aspect);

/** A play that is asked on few releases sees an addition late. One that is narrowed down dates it for all. */
export function movesIn(census: Readonly<Record<string, CensusData>>): CensusMove[] {
  const moves = Object.entries(census).flatMap(([play, { facts }]) =>
    Object.entries(facts).flatMap(([subject, aspects]) =>
      Object.keys(aspects).flatMap((aspect) => movesOf(play, subject, aspect, aspects)),
    ),
  );
  const sightings = new Map<string, Set<string>>();
  for (const { aspect, release } of moves.filter(isNewlySent))
    sightings.set(withoutSurface(aspect), (sightings.get(withoutSurface(aspect)) ?? new Set<string>()).add(release));
  return moves.map((move) => {
    if (!isNewlySent(move)) return move;
    const asked = Object.entries(census[move.play]?.releases ?? {});
    const [, releases = []] = asked.find(([surface]) => move.aspect.endsWith(`@${surface}`)) ?? asked[0] ?? [];
    const lacking = releases.findLast((release) => !gte(release, move.release)) ?? move.release;
    const later = [...(sightings.get(withoutSurface(move.aspect)) ?? [])].filter((release) => !gte(lacking, release));
    return { ...move, firstSent: sort(later)[0] };
  });
}

export const onlyAdds = ({ before, after }: CensusMove): boolean => isAddition(before ?? undefined, after ?? undefined);

export const boundsOf = ({ holds }: ChangeData): string[] =>
  holds.flatMap(({ since, until }) => (until ? [since, until] : since));
const isNamed = ({ subject, aspect }: CensusMove, pattern: string): boolean =>
  new RegExp(pattern).test(`${subject} ${aspect}`);

/** The change that accounts for a move, and its release. */
export function claimOf(move: CensusMove, changes: Changes): { id: string; release: string } | undefined {
  for (const [id, change] of Object.entries(changes)) {
    const isMeant = change.evidence.census?.some((pattern) => isNamed(move, pattern));
    const release = isMeant && boundsOf(change).find((bound) => gte(bound, move.earliest) && gte(move.release, bound));
    if (release) return { id, release };
  }
  const [recurring] =
    Object.entries(changes).find(
      ([, { evidence }]) => evidence.recurs && evidence.census?.some((pattern) => isNamed(move, pattern)),
    ) ?? [];
  if (recurring && !onlyAdds(move)) return { id: recurring, release: move.release };
  if (!IS_SENT.test(move.aspect)) return undefined;
  const name = move.aspect.split(/[.@]/)[1] as string;
  const [id = MORE_INPUT] = Object.entries(SENT_LATER).find(([, names]) => names.includes(name)) ?? [];
  const bounds = id === MORE_INPUT ? [] : boundsOf(changes[id] as ChangeData);
  if (bounds.includes(move.release)) return { id, release: move.release };
  if (!onlyAdds(move)) return undefined;
  // The census may date an addition late, where the list's change has its release.
  const release =
    move.before === null && !IN_A_LIST.test(move.aspect) && bounds.findLast((bound) => gte(move.release, bound));
  return release ? { id, release } : { id: MORE_INPUT, release: move.firstSent ?? move.release };
}

/** Every bound of a change that rests on the census alone must be a move in it. */
function problemsOf(id: string, change: ChangeData, moves: readonly CensusMove[]): string[] {
  const { census = [], recordings } = change.evidence;
  if (census.length === 0)
    return recordings.length > 0 ? [] : [`change ${id}: no recording and no census is its evidence`];
  const isShown = (bound: string): boolean =>
    moves.some((move) => move.release === bound && census.some((pattern) => isNamed(move, pattern)));
  const unshown = boundsOf(change).filter((bound) => !isShown(bound));
  const isBacked = recordings.length > 0 ? unshown.length < boundsOf(change).length : unshown.length === 0;
  return isBacked ? [] : [`change ${id}: the census has no such move on ${unshown.join(', ')}`];
}

/** Writes src/versions/census.generated.ts, and gives the problems. A move that no change claims is left out. */
export function compileCensus(changes: Changes, releases: readonly string[]): string[] {
  const census = readCensus();
  const moves = movesIn(census);
  const movesByFact = groupBy(moves, ({ play, subject, aspect }) => `${play} ${subject} ${aspect}`);
  const events: Record<string, Record<string, Record<string, CompiledFact>>> = {};
  for (const [play, { facts }] of Object.entries(census).sort(([a], [b]) => PLAIN.indexOf(b) - PLAIN.indexOf(a)))
    for (const [subject, aspects] of Object.entries(facts).filter(
      ([name]) => IS_HOOK_SUBJECT.test(name) || IS_SETTINGS_SUBJECT.test(name),
    ))
      for (const [aspect, timeline] of Object.entries(aspects)) {
        const [event = '', occasion = ''] = subject.split(':');
        // Several plays speak of an event as a whole, and whether it exists is known without them.
        if (!occasion && aspect.startsWith(SEEN)) continue;
        const claimedOf = (name: string) =>
          (movesByFact.get(`${play} ${subject} ${name}`) ?? []).flatMap((move) => {
            const claim = claimOf(move, changes);
            return claim ? { ...move, claim } : [];
          });
        const claimed = claimedOf(aspect);
        const steps = claimed.map(({ claim, after }) => [releases.indexOf(claim.release), claim.id, after] as const);
        const isSetting = IS_SETTINGS_SUBJECT.test(subject);
        // A surface that stays as it was must not be taken to follow the first.
        if (isSetting && claimed.length + claimedOf(withoutSurface(aspect)).length === 0) continue;
        const values = stepsOf(timeline).map(([, value]) => value);
        // Where no change says otherwise, whether an occasion comes up is the engine's to say.
        const constant = aspect.startsWith(SEEN) ? values.includes(true) : (values.at(-1) ?? null);
        const occasions = events[event] ?? {};
        events[event] = occasions;
        occasions[occasion] = {
          ...occasions[occasion],
          [aspect]: steps.length > 0 ? [claimed[0]?.before ?? null, ...steps] : constant,
        };
      }
  const texts = Object.fromEntries(
    Object.entries(events).map(([event, occasions]) => [event, JSON.stringify(occasions)]),
  );
  fs.writeFileSync(
    'src/versions/census.generated.ts',
    `// Written by scripts/census/compile.ts from changelog-data/census.
export const CENSUS: Readonly<Record<string, string>> = ${JSON.stringify(texts)};
`,
  );
  return Object.entries(changes).flatMap(([id, change]) => problemsOf(id, change, moves));
}
