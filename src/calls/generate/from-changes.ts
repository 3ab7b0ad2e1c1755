// Which shapes of the changes are tried, and on which of the setup's commands and files.
import type { GeneratedCall } from '../../model/call.js';
import type { Shape } from '../../model/changelog-data.js';
import type { Setup } from '../../setup/types.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import { isSet } from './everyday.js';
import { effectsOf, estimatedAt, estimateOf, type GuardKind } from './rates.js';
import type { Seeds, Subject } from './seeds.js';
import { shapeCalls } from './shapes.js';

export interface Breadth {
  /** Every spelling, and not only those that can count or be worth knowing. */
  readonly strict?: boolean;
  /** The changes are undone, from a newer release to an older one. */
  readonly downgrade?: boolean;
  /** Also the calls that need another mode or surface. `strict` implies it. */
  readonly elsewhere?: boolean;
}

/** The guards that a change may weaken and strengthen on the way. One that was taken back may do either. */
function guardsMovedBy(change: ChangeId, downgrade = false): Record<'lost' | 'gained', readonly GuardKind[]> {
  const { weakens = [], strengthens = [] } = effectsOf(change);
  const either = [...weakens, ...strengthens];
  if (CHANGES[change].holds.some(({ until }) => until)) return { lost: either, gained: either };
  return downgrade ? { lost: strengthens, gained: weakens } : { lost: weakens, gained: strengthens };
}

/** Whether a guard of that kind may stop a call about the subject. A hook sees the everyday ones too. */
function meets({ kind, source }: Subject, guard: GuardKind): boolean {
  // A hook may approve a call for a word in it, and only Claude Code's own check then stands in the way.
  if (kind === 'word' || !source) return guard !== 'rule';
  return source.kind === 'rule' ? guard === 'rule' && source.list !== 'allow' : guard === 'hook';
}

/** Subjects that are alike in this stand for each other where one example is enough. */
function roleOf({ kind, source, plainOnly }: Subject): string {
  return `${kind} ${plainOnly === true} ${source?.kind === 'rule' ? `${source.list} ${source.tool}` : source?.kind}`;
}

/** In the user's own mode and surface, and, as a rare one, in those that it needs. */
function placesOf(shape: Shape, { strict, elsewhere }: Breadth): Shape[] {
  const { call, inSubagent, rare, mode, surface, during } = shape;
  const here = { call, inSubagent, rare };
  return (strict || elsewhere) && (mode || surface || during) ? [here, { ...shape, rare: true }] : [here];
}

/** The calls of one change that can lose a guard, that show a guard catching more, or whose rate is an estimate. */
function callsThatMatter(
  change: ChangeId,
  shape: Shape,
  subjects: readonly Subject[],
  setup: Setup,
  { downgrade }: Breadth,
): GeneratedCall[] {
  const has = {
    rule: setup.rules.some(({ list }) => list !== 'allow'),
    hook: setup.hooks.length > 0,
    'built-in': true,
  };
  const moved = guardsMovedBy(change, downgrade);
  const lost = moved.lost.filter((guard) => has[guard]);
  const gained = moved.gained.filter((guard) => guard !== 'built-in' && has[guard]);
  const rate = estimateOf(change);
  const meeting = (guards: readonly GuardKind[]): Subject[] =>
    subjects.filter((subject) => guards.some((guard) => meets(subject, guard)));
  return [
    ...(lost.length > 0 ? shapeCalls(shape, meeting(lost), setup) : []),
    ...shapeCalls(shape, meeting(gained), setup, roleOf).filter(({ madeFor }) => madeFor),
    ...(rate ? shapeCalls(shape, subjects, setup, roleOf).map((call) => estimatedAt(rate, call)) : []),
  ];
}

/** The calls that the shapes of the changes make of the seeds. Those of the shortest shapes come first. */
export function changeCalls(
  setup: Setup,
  changes: readonly ChangeId[],
  { witnesses, variants, subjects }: Seeds,
  breadth: Breadth,
): GeneratedCall[] {
  const turnEnds = [...witnesses, ...variants].filter(({ event }) => event);
  const canShow = ({ setting, inSubagent }: Shape): boolean =>
    (!setting || isSet(setting, setup)) && (!inSubagent || setup.agents.size > 0);
  // The shape of a turn's end adds its input to each that a hook waits for.
  const atTurnEnds = (call: GeneratedCall): GeneratedCall[] =>
    turnEnds.map(({ plain, ...end }) => ({
      ...end,
      input: { ...end.input, ...call.input },
      rate: call.rate,
      estimated: call.estimated,
    }));
  return changes
    .flatMap((change) =>
      CHANGES[change].shapes
        .filter(canShow)
        .flatMap((shape) => placesOf(shape, breadth).map((placed) => ({ change, shape: placed }))),
    )
    .sort((a, b) => a.shape.call.length - b.shape.call.length)
    .flatMap(({ change, shape }) => [
      ...callsThatMatter(change, shape, subjects, setup, breadth),
      ...(breadth.strict ? shapeCalls(shape, subjects, setup) : []),
    ])
    .flatMap((call) => (call.event ? atTurnEnds(call) : call));
}
