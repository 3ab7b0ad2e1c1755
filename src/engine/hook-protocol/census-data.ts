// The format of changelog-data/census: what real releases were seen to do with hooks, one file for each play.
import type { Surface } from '../../model/call.js';

export type FactValue = string | number | boolean;

/** One value on every release, or the value from each release on. Null stands for a fact that is not there. */
export type FactTimeline = FactValue | null | Readonly<Record<string, FactValue | null>>;

/** The aspect that says on which releases a subject was seen at all. Its other aspects hold only on those. */
export const SEEN = 'seen';

export interface CensusData {
  /** The releases that were asked, oldest first. */
  readonly releases: Readonly<Partial<Record<Surface, readonly string[]>>>;
  /**
   * By subject, such as `PostToolUse:Bash`, then by aspect, such as `input.cwd`. A surface that departs from the
   * play's first has an aspect of its own, such as `terminal@interactive`.
   */
  readonly facts: Readonly<Record<string, Readonly<Record<string, FactTimeline>>>>;
}

const SURFACE = /@\w+$/;
export const withoutSurface = (aspect: string): string => aspect.replace(SURFACE, '');

/** A value on every release; or the first value, then each later one with its position in the releases and its change. */
export type CompiledFact<Change = string> =
  | FactValue
  | null
  | readonly [
      first: FactValue | null,
      ...steps: (readonly [position: number, change: Change, value: FactValue | null])[],
    ];

const NOTHING: unknown[] = [false, '[]', '{}'];

/** Something that was not there before, or an empty field that fills up or is left out. */
export const isAddition = (before: FactValue | undefined, after: FactValue | undefined): boolean =>
  before === undefined || (after === undefined && NOTHING.includes(before));
