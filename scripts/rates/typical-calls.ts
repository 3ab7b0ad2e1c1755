// Groups real calls by how they fare, and gives each group a neutral call that fares the same.

import { MILLION, OWN_PROGRAM, type Situation, type TypicalCall } from '../../src/calls/generate/rates.js';
import { filledCall } from '../../src/calls/generate/shapes.js';
import { commandOf } from '../../src/calls/generate/typical.js';
import { LIKELY_RATE } from '../../src/compare/verdict.js';
import type { Call } from '../../src/model/call.js';
import { uniqueBy } from '../../src/support/groups.js';
import { cached } from '../../src/support/memo.js';
import type { RealCall } from './authors.js';
import { type Anatomy, anatomyOf, type Fate, fateOf } from './fates.js';
import { PHRASES } from './phrases.js';
import { PLACE } from './probes.js';

export type Sample = RealCall & Anatomy;

interface Member extends Sample {
  readonly fate: Fate;
}

/** A neutral call, with the program that fills its `{command}`. */
interface Phrase extends Anatomy {
  readonly text: string;
  readonly filler?: string;
}

/** A group of real calls that no phrase fares like. */
export interface Unphrased {
  readonly example: Call;
  readonly changes: readonly string[];
  readonly share: number;
}

/** Programs that releases treat in ways of their own. */
const FILLERS = [OWN_PROGRAM, 'git add', 'mkdir'];
const PUBLIC_NAME = /^[a-z][\w.-]*( [a-z-]+)?$/;

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

const shareOf = (calls: readonly RealCall[]): number => calls.reduce((sum, { share }) => sum + share, 0);
const lengthOf = ({ call }: RealCall): number => JSON.stringify(call.input).length;
const isShared = (calls: readonly RealCall[]): boolean => calls.some(({ author }) => author !== calls[0]?.author);
const heaviestFirst = (a: readonly RealCall[], b: readonly RealCall[]): number => shareOf(b) - shareOf(a);

function phraseOf(text: string, filler?: string): Phrase {
  return { ...anatomyOf(filledCall(text, commandOf(filler ?? OWN_PROGRAM), PLACE) as Call), text, filler };
}

const PHRASEBOOK = PHRASES.flatMap((text) =>
  text.includes('{command}') ? FILLERS.map((filler) => phraseOf(text, filler)) : [phraseOf(text)],
);

/** Gives the name under which a program may be published: its own when several authors run it. */
export function publicNames(samples: readonly Sample[]): (program: string) => string {
  const uses = samples.flatMap((sample) => sample.needs.map((program) => ({ ...sample, program })));
  const shared = new Set(
    groupBy(uses, ({ program }) => program).flatMap((all) => (isShared(all) && all[0]?.program) || []),
  );
  return (program) => (shared.has(program) && PUBLIC_NAME.test(program) ? program : OWN_PROGRAM);
}

/** How many rules a user may have for the real call and lack for the phrase. Needing none counts most. */
function distance({ needs, programs, fate }: Member, phrase: Phrase): number {
  const isFilled = (program: string): boolean => phrase.filler !== undefined && phrase.needs.includes(program);
  const foreign = phrase.programs.filter((program) => !programs.includes(program) && !isFilled(program));
  const unmet = phrase.needs.filter((program) => foreign.includes(program) || needs.length === 0);
  const lacksOwnCommand = needs.length > 0 && phrase.needs.length === 0;
  return 100 * unmet.length + (fate.isUniform ? 0 : Math.min(foreign.length, 1)) + Number(lacksOwnCommand) / 2;
}

/** The phrases of one group. Each real call goes to the nearest, or with too few authors to a commoner one. */
function phrased(members: readonly Member[], phrases: readonly Phrase[]): Map<string, Member[]> {
  const nearest = (member: Member, among: readonly Phrase[]): Phrase =>
    among.reduce((best, phrase) => (distance(member, phrase) < distance(member, best) ? phrase : best));
  const assign = (among: readonly Phrase[]): (Member & { phrase: Phrase })[][] =>
    groupBy(
      members.map((member) => ({ ...member, phrase: nearest(member, among) })),
      ({ phrase }) => phrase.text,
    ).sort(heaviestFirst);
  const kept = assign(phrases).filter((group, i) => i === 0 || isShared(group));
  const final = assign(kept.flatMap((group) => group[0]?.phrase ?? []));
  return new Map(final.map((group) => [group[0]?.phrase.text as string, group]));
}

/** The rates of a phrase by what its real calls need. The program that suits its `{command}` best is named first. */
function ratesOf(
  text: string,
  members: readonly Member[],
  nameOf: (program: string) => string,
  situation: Situation,
): TypicalCall['perMillion'] {
  const keyWith = cached((filler) => fateOf(phraseOf(text, filler), situation).key);
  const needsOf = ({ needs, fate }: Member): string => {
    const names = [...new Set(needs.map(nameOf))];
    const misfit = (name: string): number => Number(text.includes('{command}') && keyWith(name) !== fate.key);
    return names.sort((a, b) => misfit(a) - misfit(b)).join();
  };
  return Object.fromEntries(
    groupBy(members, needsOf)
      .sort(heaviestFirst)
      .map((group) => [needsOf(group[0] as Member), Math.round(shareOf(group) * MILLION)]),
  );
}

/** One command of an author with few calls can outweigh the rate that counts. It may not make its group likely alone. */
function withoutLoneWeight(group: Member[]): Member[] {
  const heaviest = group.reduce((a, b) => (b.share > a.share ? b : a));
  const rest = group.filter((member) => member !== heaviest);
  return heaviest.share >= LIKELY_RATE && shareOf(rest) < LIKELY_RATE && rest.length > 0 ? rest : group;
}

/** The groups that count: those of several authors, and those that are stopped by changes which several authors meet. */
function countedGroups(members: readonly Member[]): Member[][] {
  const isMetBySeveral = cached((change) =>
    isShared(members.filter(({ fate }) => fate.changes.some((each) => each === change))),
  );
  return groupBy(members, ({ fate }) => fate.key).filter((group) => {
    const { isStopped, changes } = (group[0] as Member).fate;
    return isShared(group) || (isStopped && changes.every(isMetBySeveral));
  });
}

/** The same fate, or else the nearest with no other causes. A long script mixes several. */
function nearestFate(fate: Fate, fates: readonly Fate[]): Fate | undefined {
  const fit = ({ steps }: Fate): number => steps.filter((step) => fate.steps.includes(step)).length - steps.length;
  const fitting = fates.filter(
    ({ changes, isStopped, isBash }) =>
      isBash === fate.isBash &&
      isStopped === fate.isStopped &&
      changes.every((change) => fate.changes.includes(change)),
  );
  return (
    fates.find(({ key }) => key === fate.key) ??
    fitting.sort((a, b) => b.changes.length - a.changes.length || fit(b) - fit(a))[0]
  );
}

export function typicalCallsIn(
  situation: Situation,
  samples: readonly Sample[],
  nameOf: (program: string) => string,
): { typical: TypicalCall[]; unphrased: Unphrased[] } {
  const moving = <T extends Anatomy>(all: readonly T[]): (T & { fate: Fate })[] =>
    all
      .filter(({ needs }) => situation !== 'guarded' || needs.length > 0)
      .map((each) => ({ ...each, fate: fateOf(each, situation) }))
      .filter(({ fate }) => fate.changes.length > 0);
  const phrasebook = moving(PHRASEBOOK);
  const fates = uniqueBy(phrasebook, ({ fate }) => fate.key).map(({ fate }) => fate);
  const unphrased: Unphrased[] = [];
  const members = countedGroups(moving(samples)).flatMap((group) => {
    const { fate: own, call: example } = group.reduce((a, b) => (lengthOf(b) < lengthOf(a) ? b : a));
    const fate = nearestFate(own, fates);
    if (!fate) unphrased.push({ example, changes: own.changes, share: shareOf(group) });
    return fate ? group.map((member) => ({ ...member, fate })) : [];
  });
  const typical = groupBy(members, ({ fate }) => fate.key)
    .map(withoutLoneWeight)
    .sort(heaviestFirst)
    .flatMap((group) => {
      const { key, changes } = (group[0] as Member).fate;
      const alike = phrasebook.filter(({ fate }) => fate.key === key);
      const phrases = uniqueBy(alike, ({ programs, needs, filler }) => `${programs} ${needs} ${filler}`);
      return [...phrased(group, phrases)].map(([call, its]) => ({
        call,
        changes,
        perMillion: ratesOf(call, its, nameOf, situation),
      }));
    });
  return { typical, unphrased };
}
