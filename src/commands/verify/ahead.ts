// Takes the census on a release that is newer than the data, and holds what has moved against the user's hooks.
import type { Comparison } from '../../compare/comparison.js';
import { answersIn, fateOf } from '../../compare/tracks/hook-answer.js';
import { selectsAll } from '../../compare/tracks/hook-starts.js';
import { contextOnFrom, type Program, programsOf, waitsFor } from '../../compare/tracks/hook-subjects.js';
import { type Aspects, factsOfSubject, factsOn } from '../../engine/hook-protocol/census.js';
import { SEEN } from '../../engine/hook-protocol/census-data.js';
import { matchedFieldOf } from '../../engine/hook-protocol/events.js';
import type { Surface } from '../../model/call.js';
import type { Facts, Play } from '../../real-releases/census/play.js';
import { PLAYS, performPlay } from '../../real-releases/census/take.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { isNewerThanData, NEWEST } from '../../versions/releases.js';
import { lostInput, lostStart, type Sighting } from './hook-shifts.js';

function sightingsOfEvent(comparison: Comparison, program: Program, before: Aspects, after: Aspects): Sighting[] {
  const { hook, name } = program;
  const needs = [`runs.${hook.type}`, !selectsAll(hook) && 'ignores.matcher'];
  return Object.keys(before).flatMap((aspect) => {
    if (!(aspect in after) || before[aspect] === after[aspect]) return [];
    if (needs.includes(aspect)) return before[aspect] ? lostStart(program) : [];
    const fate = !hook.async && fateOf(aspect);
    if (!fate) return [];
    const labels = { before: fate.label(before[aspect]), after: fate.label(after[aspect]) };
    const weight = fate.weigh({ label: labels.before }, { label: labels.after });
    const reliance: Sighting['reliance'] = () => answersIn(comparison, hook, fate.form);
    return weight ? { program, subject: `${name}: its ${fate.form.name}`, ...labels, weight, reliance } : [];
  });
}

function sightingsOf(
  comparison: Comparison,
  program: Program,
  subject: string,
  before: Aspects,
  after?: Aspects,
): Sighting[] {
  const { hook } = program;
  const [event, occasion] = subject.split(':');
  if (event !== hook.event) return [];
  if (!occasion) return sightingsOfEvent(comparison, program, before, after ?? {});
  const context = contextOnFrom(comparison);
  if (!waitsFor(hook, before, context)) return [];
  const seen = { [SEEN]: after !== undefined, ...after };
  if (waitsFor(hook, seen, context)) return lostInput(comparison, program, { before, after: seen });
  return [lostStart(program, before[`input.${matchedFieldOf(event)}`])];
}

export interface Ahead {
  readonly sightings: readonly Sighting[];
  /** Why a part of the census could not be taken. */
  readonly gaps: readonly string[];
}

/** Only the plays that raise an event of the user's are performed. For the older release, the data speaks if it can. */
export async function censusAhead(
  comparison: Comparison,
  cache: ReleaseCache,
  onStatus?: (message: string) => void,
): Promise<Ahead> {
  const { range } = comparison;
  const programs = programsOf(comparison);
  const sightings: Sighting[] = [];
  const gaps: string[] = [];

  async function take(play: Play, surface: Surface, release: string): Promise<Facts | undefined> {
    onStatus?.(`Asking ${release} about hooks (${play.name})`);
    const { steps, failure } = await performPlay(play, surface, release, cache);
    if (failure) gaps.push(`What ${release} does with hooks is not known in full: it ${failure}.`);
    return failure ? undefined : play.read(steps, surface);
  }

  for (const play of PLAYS.filter(({ events }) => programs.some(({ hook }) => events?.includes(hook.event)))) {
    const surface = play.surfaces.includes(comparison.surface) ? comparison.surface : (play.surfaces[0] as Surface);
    const asked = isNewerThanData(range.from) ? await take(play, surface, range.from) : undefined;
    const from = (subject: string): Aspects =>
      asked
        ? { [SEEN]: subject in asked, ...asked[subject] }
        : factsOn(factsOfSubject(subject, surface), behaviourOf(NEWEST));
    const expected = play.expects?.filter((subject) => from(subject)[SEEN]) ?? [];
    const first = await take(play, surface, range.to);
    if (!first) continue;
    // An event that comes late may be missed once on a busy machine.
    const to = expected.every((subject) => subject in first)
      ? first
      : { ...(await take(play, surface, range.to)), ...first };
    for (const subject of new Set([...expected, ...Object.keys(to)]))
      sightings.push(
        ...programs.flatMap((program) => sightingsOf(comparison, program, subject, from(subject), to[subject])),
      );
  }
  return { sightings, gaps: [...new Set(gaps)] };
}
