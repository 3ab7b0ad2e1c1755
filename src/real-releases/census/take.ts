// Takes the census: performs plays on releases, and narrows each difference down to neighbours.

import { type CensusData, isAddition } from '../../engine/hook-protocol/census-data.js';
import type { Surface } from '../../model/call.js';
import { behaviourOf } from '../../versions/behaviour.js';
import type { ReleaseCache } from '../releases/cache.js';
import { runScript } from '../sandbox.js';
import { scenarioWorld } from '../scenario-world.js';
import type { Performance } from '../script.js';
import { INPUT_PLAYS } from './input-plays.js';
import { LEAVING_PLAY } from './leaving-play.js';
import { OWNERS_PLAY } from './owners-play.js';
import type { Play } from './play.js';
import { SCRUBBING_PLAY } from './scrubbing-play.js';
import { SELECTION_PLAY } from './selection-play.js';
import { SETTINGS_PLAYS } from './settings/index.js';
import { differences, filledIn, follows, type Row, rowIn, rowOf, type Table, timelinesOf } from './table.js';
import { TELLING_PLAYS } from './telling-plays.js';
import { TRIAL_PLAYS } from './trial-plays.js';

export const PLAYS: readonly Play[] = [
  ...INPUT_PLAYS,
  SELECTION_PLAY,
  OWNERS_PLAY,
  ...TELLING_PLAYS,
  ...TRIAL_PLAYS,
  LEAVING_PLAY,
  SCRUBBING_PLAY,
  ...SETTINGS_PLAYS,
];

export async function performPlay(
  play: Play,
  surface: Surface,
  release: string,
  cache: ReleaseCache,
): Promise<Performance> {
  const { scenario, ...script } = play.stage(surface, behaviourOf(release));
  const world = await scenarioWorld({ ...scenario, name: play.name, surface, calls: [] });
  return runScript(world, await cache.get(release), { surface, script });
}

/** Undefined for a release that could not be driven. */
export type AskCensus = (play: Play, surface: Surface, release: string) => Promise<Row | undefined>;

export function censusAsker(cache: ReleaseCache, onFailure?: (release: string, failure: string) => void): AskCensus {
  return async (play, surface, release) => {
    const { steps, failure } = await performPlay(play, surface, release, cache);
    if (failure) onFailure?.(release, `${failure}, in the play ${play.name} on ${surface}`);
    return failure ? undefined : rowOf(play.read(steps, surface));
  };
}

export interface Survey {
  readonly ask: AskCensus;
  /** Every release, oldest first. */
  readonly published: readonly string[];
  /** The releases to ask in any case. */
  at(surface: Surface): readonly string[];
  /** Releases on which something is known or expected to move: asking there first saves runs. */
  readonly suspects: ReadonlySet<string>;
  /** Whether a release needs no download. */
  isAtHand(release: string): boolean;
  /** Leaves a fact that is only added at the first release on which it was seen. */
  readonly lossesOnly?: boolean;
}

/** Next to a suspect where there is one; else near the middle, on a release that is at hand if possible. */
function splitOf(between: readonly string[], next: string, { suspects, isAtHand }: Survey): string | undefined {
  const near = between.filter((release, i) => suspects.has(release) || suspects.has(between[i + 1] ?? next));
  const margin = between.length >> 2;
  const atHand = between.slice(margin, between.length - margin).filter(isAtHand);
  const choices = [near, atHand].find(({ length }) => length > 0) ?? between;
  return choices[choices.length >> 1];
}

/** A release between two that were asked and differ, if any is left. */
function nextToAsk(
  asked: Table,
  first: Table | undefined,
  published: readonly string[],
  survey: Survey,
): string | undefined {
  const releases = published.filter((release) => asked.has(release));
  for (const [i, newer] of releases.slice(1).entries()) {
    const older = releases[i] as string;
    const between = published.slice(published.indexOf(older) + 1, published.indexOf(newer));
    const moved = between.length > 0 ? differences(asked.get(older) as Row, asked.get(newer) as Row) : [];
    const returns = (fact: string): boolean => releases.slice(0, i).some((release) => asked.get(release)?.has(fact));
    const isAdded = (fact: string): boolean =>
      isAddition(asked.get(older)?.get(fact), asked.get(newer)?.get(fact)) &&
      (asked.get(older)?.has(fact) || !returns(fact));
    const open = moved.filter((fact) => !follows(fact, [older, newer], asked, first));
    if (open.some((fact) => !(survey.lossesOnly && isAdded(fact)))) return splitOf(between, newer, survey);
  }
  return undefined;
}

/**
 * A play's census, from what is `known` of it on. Any two releases in it that differ are neighbours. All facts share
 * the runs, and each run is held against both sides, so a change that came and went is found when a run falls inside it.
 */
export async function takeCensus(play: Play, survey: Survey, known?: CensusData): Promise<CensusData> {
  const { ask, at, published } = survey;
  const releases: Partial<Record<Surface, string[]>> = {};
  const tables = new Map<Surface, Table>();
  for (const surface of play.surfaces) {
    const [first] = tables.values();
    const asked: Table = new Map(known?.releases[surface]?.map((release) => [release, rowIn(known, surface, release)]));
    // A release that cannot be driven is stepped over, so that it is never named as a cause.
    let usable = published;
    const next = (): string | undefined =>
      at(surface).find((release) => !asked.has(release) && usable.includes(release)) ??
      nextToAsk(asked, first, usable, survey);
    for (let release = next(); release; release = next()) {
      const row = await ask(play, surface, release);
      if (row) asked.set(release, row);
      else usable = usable.filter((each) => each !== release);
    }
    releases[surface] = published.filter((release) => asked.has(release));
    tables.set(surface, filledIn(asked, published, first));
  }
  return { releases, facts: timelinesOf(tables) };
}
