import type { Call } from '../../model/call.js';

/** A command or file that the setup names, or a word that a hook looks for anywhere, to be put into the shapes of the changes. */
export interface Subject {
  readonly kind: 'command' | 'path' | 'word';
  readonly text: string;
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
  readonly witnesses: readonly Call[];
  /** Less likely ones, which make worse examples. */
  readonly variants: readonly Call[];
  readonly subjects: readonly Subject[];
}

export const NO_SEEDS: Seeds = { witnesses: [], variants: [], subjects: [] };

export const mergeSeeds = (all: readonly Partial<Seeds>[]): Seeds => ({
  witnesses: all.flatMap(({ witnesses = [] }) => witnesses),
  variants: all.flatMap(({ variants = [] }) => variants),
  subjects: all.flatMap(({ subjects = [] }) => subjects),
});
