// What was seen of a hook on the real releases, as shifts.
import type { Comparison } from '../../compare/comparison.js';
import { inRounds } from '../../compare/evaluate.js';
import type { Shift } from '../../compare/shifts.js';
import { subjectOfLoss } from '../../compare/tracks/hook-input.js';
import { lossesIn, relianceOn, type Sendings } from '../../compare/tracks/hook-reliance.js';
import { assumptionOf, type Program, type Reliance } from '../../compare/tracks/hook-subjects.js';

/** A difference between the releases, which is a shift if the hook relies on it. */
export interface Sighting extends Pick<Shift, 'before' | 'after'> {
  readonly program: Program;
  readonly subject: string;
  readonly weight?: Pick<Shift, 'kind' | 'level'>;
  /** Undefined while the hook has yet to run. */
  reliance(): Reliance | undefined;
}

export const lostStart = (program: Program, occasion?: unknown): Sighting => ({
  program,
  subject: occasion ? `${program.name}, for ${occasion}` : program.name,
  before: 'started',
  after: 'not started',
  reliance: () => true,
});

export function lostInput(comparison: Comparison, program: Program, sendings: Sendings): Sighting[] {
  if (lossesIn(sendings).length === 0) return [];
  const reliance = (): Reliance | undefined =>
    relianceOn(comparison, program.hook, sendings, comparison.range.downgrade);
  return [{ program, subject: subjectOfLoss(program, sendings), before: 'sent', after: 'gone or changed', reliance }];
}

export async function shiftsOfSightings(
  { hooks, range }: Comparison,
  sightings: readonly Sighting[],
): Promise<Shift[]> {
  const reliances = await inRounds(hooks, sightings, (sighting) => sighting.reliance());
  return sightings.flatMap(({ program: { hook, source }, subject, before, after, weight }, i): Shift[] => {
    const reliance = reliances[i];
    if (!reliance) return [];
    const assuming = assumptionOf(hook, reliance);
    return [
      {
        subject,
        position: range.high,
        kind: 'stops-working',
        level: 'breaks',
        ...weight,
        before,
        after,
        source,
        own: true,
        assuming,
      },
    ];
  });
}
