import type { GeneratedCall } from '../../model/call.js';
import type { Source } from '../../setup/types.js';

/** A command or file that the setup names, or a word that a hook looks for anywhere, to be put into the shapes of the changes. */
export interface Subject {
  readonly kind: 'command' | 'path' | 'word';
  readonly text: string;
  /** The rule or hook that names it. Absent for an everyday one. */
  readonly source?: Source;
  /** Only for shapes that leave it as it is, and change the mode or surface. */
  readonly plainOnly?: boolean;
  /** Not for the rare shapes, in which other rules of its form stand for it. */
  readonly commonOnly?: boolean;
  /** The skill or agent whose hook names it. */
  readonly active?: string;
}

/** What a part of the setup suggests trying. */
export interface Seeds {
  /** The plainest calls that it applies to. */
  readonly witnesses: readonly GeneratedCall[];
  /** Less likely ones, which make worse examples. */
  readonly variants: readonly GeneratedCall[];
  readonly subjects: readonly Subject[];
}

export const NO_SEEDS: Seeds = { witnesses: [], variants: [], subjects: [] };

export const mergeSeeds = (all: readonly Partial<Seeds>[]): Seeds => ({
  witnesses: all.flatMap(({ witnesses = [] }) => witnesses),
  variants: all.flatMap(({ variants = [] }) => variants),
  subjects: all.flatMap(({ subjects = [] }) => subjects),
});

/** Names a rule or hook in `madeFor`. It is the same in both setups of a comparison. */
export const placeKey = ({ origin }: Source): string => `${origin.file} ${origin.path.join('.')}`;

/** The seeds, marked as those of a rule or hook. `active` is the skill or agent that has to be running for it. */
export function seedsFor(source: Source, seeds: Partial<Seeds>, active?: string): Seeds {
  const { witnesses = [], variants = [], subjects = [] } = seeds;
  const madeFor = [placeKey(source)];
  return {
    witnesses: witnesses.map((call) => ({ ...call, active, madeFor, plain: true })),
    variants: variants.map((call) => ({ ...call, active, madeFor })),
    subjects: subjects.map((subject) => ({ ...subject, active, source })),
  };
}
