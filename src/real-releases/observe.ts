// Puts calls to a release, in as few sessions as their modes and surfaces allow.
import type { PlacedCall } from '../engine/types.js';
import type { ReleaseCache } from './releases/cache.js';
import { runJob, type World } from './sandbox.js';
import type { Observation } from './types.js';

/** Every request repeats the conversation, so a long one costs more than a new start. */
const CALLS_PER_SESSION = 120;
/** After this many failed sessions in a row, the release is not asked for the remaining calls. */
const MAX_FAILURES = 3;

export interface ObserveOptions {
  readonly trace?: boolean;
  readonly onProgress?: (version: string, done: number, total: number) => void;
  readonly onFailure?: (version: string, failure: string) => void;
}

/** What a release does with each call, in their order. */
export type Ask = (version: string, calls: readonly PlacedCall[]) => Promise<Observation[]>;

function sessionsFor(calls: readonly PlacedCall[]): PlacedCall[][] {
  const groups = new Map<string, PlacedCall[]>();
  for (const call of calls) {
    const { surface, mode, during, active, requiresUserInteraction, readOnly, event } = call;
    const key = JSON.stringify([surface, mode, during, active, requiresUserInteraction, readOnly, event !== undefined]);
    const group = groups.get(key) ?? [];
    group.push(call);
    groups.set(key, group);
  }
  // Each change of directory costs a call.
  return [...groups.values()].map((group) => group.sort((a, b) => (a.cwd ?? '').localeCompare(b.cwd ?? '')));
}

/** Asks real releases about one world. A call is put to a release only once. */
export function createOracle(world: World | Promise<World>, cache: ReleaseCache, options: ObserveOptions = {}): Ask {
  const answers = new Map<string, Map<PlacedCall, Observation>>();
  return async (version, calls) => {
    const known = answers.get(version) ?? new Map<PlacedCall, Observation>();
    answers.set(version, known);
    for (const waiting of sessionsFor(calls.filter((call) => !known.has(call)))) {
      const ready = await world;
      const release = await cache.get(version);
      const { surface, mode = ready.mode } = waiting[0] as PlacedCall;
      for (let failures = 0; waiting.length > 0; ) {
        options.onProgress?.(version, calls.filter((call) => known.has(call)).length, calls.length);
        const job = { surface, mode, calls: waiting.slice(0, CALLS_PER_SESSION), trace: options.trace };
        const { observations, failure, started } = await runJob(ready, release, job);
        if (failure) options.onFailure?.(version, failure);
        failures = failure && observations.length === 1 ? failures + 1 : 0;
        const givenUp = failure && (!started || failures >= MAX_FAILURES);
        for (const [i, call] of waiting.splice(0, givenUp ? waiting.length : observations.length).entries())
          known.set(call, observations[i] ?? (observations.at(-1) as Observation));
      }
    }
    options.onProgress?.(version, calls.length, calls.length);
    return calls.map((call) => known.get(call) as Observation);
  };
}
