// The part of `verify` that is about hooks themselves, and not about the calls that they decide.
import type { Comparison } from '../../compare/comparison.js';
import type { Shift } from '../../compare/shifts.js';
import { observeOwnHooks } from '../../real-releases/census/own-hooks.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import { censusAhead } from './ahead.js';
import { type ExaminerOptions, worldOptions } from './examiner.js';
import { shiftsOfSightings } from './hook-shifts.js';
import { compareOwnHooks, type OwnHookComparison } from './own-hooks.js';
import { userWorld } from './user-world.js';

export interface HookVerification {
  /** What the releases showed and the data does not hold. */
  readonly shifts: readonly Shift[];
  /** What could not be observed. */
  readonly gaps: readonly string[];
  readonly started?: OwnHookComparison['started'];
}

async function ownHooks(
  comparison: Comparison,
  cache: ReleaseCache,
  options: ExaminerOptions,
): Promise<Partial<OwnHookComparison> & { gaps: string[] }> {
  const { setup, toSetup = setup, range, surface } = comparison;
  if (options.hooks === 'assume' || !setup.hooks.some(({ type }) => type === 'command')) return { gaps: [] };
  options.onStatus?.(`Asking ${range.from} and ${range.to} which hooks they start`);
  const [from, to] = await Promise.all([
    observeOwnHooks(await userWorld(setup, worldOptions(options)), surface, range.from, cache),
    observeOwnHooks(await userWorld(toSetup, worldOptions(options)), surface, range.to, cache),
  ]);
  const failed = [
    [range.from, from.failure],
    [range.to, to.failure],
  ].filter(([, failure]) => failure);
  const gaps = failed.map(
    ([release, failure]) => `Which hooks ${release} starts could not be observed: it ${failure}.`,
  );
  return gaps.length > 0 ? { gaps } : { ...compareOwnHooks(comparison, from, to), gaps };
}

export async function verifyHooks(
  comparison: Comparison,
  cache: ReleaseCache,
  options: ExaminerOptions,
): Promise<HookVerification> {
  const { sightings = [], started, gaps } = await ownHooks(comparison, cache, options);
  const ahead = comparison.range.beyondData ? await censusAhead(comparison, cache, options.onStatus) : undefined;
  const shifts = await shiftsOfSightings(comparison, [...sightings, ...(ahead?.sightings ?? [])]);
  return { shifts, gaps: [...gaps, ...(ahead?.gaps ?? [])], started };
}
