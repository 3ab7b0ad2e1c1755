// The census as a table of facts by release, and as the timelines in which it is stored.

import {
  type CensusData,
  type FactTimeline,
  type FactValue,
  SEEN,
  withoutSurface,
} from '../../engine/hook-protocol/census-data.js';
import type { Surface } from '../../model/call.js';
import { compareReleases } from '../../versions/releases.js';
import type { Facts } from './play.js';

/** One release's facts on one surface, by `subject aspect`. */
export type Row = ReadonlyMap<string, FactValue>;
/** By release. */
export type Table = Map<string, Row>;

export const partsOf = (fact: string): [subject: string, aspect: string] => fact.split(/ (.*)/, 2) as [string, string];
const isSeen = (row: Row, fact: string): boolean => row.has(`${partsOf(fact)[0]} ${SEEN}`);

export const rowOf = (facts: Facts): Row =>
  new Map(
    Object.entries(facts).flatMap(([subject, aspects]) =>
      Object.entries({ [SEEN]: true, ...aspects }).map(([aspect, value]) => [`${subject} ${aspect}`, value] as const),
    ),
  );

export const differences = (a: Row, b: Row): string[] =>
  [...new Set([...a.keys(), ...b.keys()])].filter((fact) => a.get(fact) !== b.get(fact));

/** Before its first release, a timeline has its first value. */
function valueOn(timeline: FactTimeline | undefined, release: string): FactValue | undefined {
  if (typeof timeline !== 'object' || timeline === null) return timeline ?? undefined;
  const steps = Object.entries(timeline);
  return (steps.findLast(([since]) => compareReleases(since, release) <= 0) ?? steps[0])?.[1] ?? undefined;
}

/** What the data says of a release, asked or not. */
export function rowIn({ facts }: CensusData, surface: Surface, release: string): Row {
  const row = new Map<string, FactValue>();
  for (const [subject, aspects] of Object.entries(facts)) {
    const valueFor = (aspect: string): FactValue | undefined =>
      valueOn(aspects[`${aspect}@${surface}` in aspects ? `${aspect}@${surface}` : aspect], release);
    if (!valueFor(SEEN)) continue;
    for (const aspect of Object.keys(aspects).map(withoutSurface)) {
      const value = valueFor(aspect);
      if (value !== undefined) row.set(`${subject} ${aspect}`, value);
    }
  }
  return row;
}

/** Whether a fact is the same as on the first surface, on both releases. Between them it is then taken to stay so. */
export const follows = (fact: string, releases: readonly string[], table: Table, first: Table | undefined): boolean =>
  !!first && releases.every((release) => table.get(release)?.get(fact) === first.get(release)?.get(fact));

/** A row for every published release from the oldest that was asked on. */
export function filledIn(asked: Table, published: readonly string[], first?: Table): Table {
  const table: Table = new Map();
  let older: string | undefined;
  for (const [i, release] of published.entries()) {
    if (asked.has(release)) older = release;
    if (older === undefined) continue;
    const ends = [older, published.slice(i).find((each) => asked.has(each)) ?? older];
    const row = new Map(asked.get(older));
    const [before, now] = [first?.get(older), first?.get(release)];
    for (const fact of before && now ? differences(before, now) : []) {
      if (!follows(fact, ends, asked, first)) continue;
      const value = now?.get(fact);
      if (value === undefined) row.delete(fact);
      else row.set(fact, value);
    }
    table.set(release, row);
  }
  return table;
}

/** Undefined when the fact's subject was never seen. */
function timelineOf(fact: string, rows: readonly (readonly [string, Row])[]): FactTimeline | undefined {
  const steps = rows
    .map(([release, row]) => [release, row.get(fact) ?? null] as const)
    .filter(([, value], i, all) => value !== all[i - 1]?.[1]);
  return steps.length > 1 ? Object.fromEntries(steps) : steps[0]?.[1];
}

/** `tables` are filled in, and the play's first surface comes first. */
export function timelinesOf(tables: ReadonlyMap<Surface, Table>): CensusData['facts'] {
  const facts: Record<string, Record<string, FactTimeline>> = {};
  const names = new Set([...tables.values()].flatMap((table) => [...table.values()].flatMap((row) => [...row.keys()])));
  for (const fact of names) {
    const [subject, aspect] = partsOf(fact);
    const aspects = facts[subject] ?? {};
    facts[subject] = aspects;
    for (const [surface, table] of tables) {
      const rows = [...table].filter(([, row]) => aspect === SEEN || isSeen(row, fact));
      const timeline = timelineOf(fact, rows);
      if (timeline === undefined) continue;
      if (!(aspect in aspects)) aspects[aspect] = timeline;
      else if (rows.some(([release, row]) => row.get(fact) !== valueOn(aspects[aspect], release)))
        aspects[`${aspect}@${surface}`] = timeline;
    }
  }
  return facts;
}
