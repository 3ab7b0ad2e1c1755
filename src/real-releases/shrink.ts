// Takes out of a scenario whatever a disagreement does not need.

import { labelsOn } from './record.js';
import type { ReleaseCache } from './releases/cache.js';
import type { Label, Recording, Scenario } from './scenario/scenario.js';

type Place = readonly (string | number)[];

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The places of the parts that can be taken out: each entry of a list, and each other value. */
function partsOf(value: unknown, place: Place): Place[] {
  if (Array.isArray(value)) return value.map((_, i) => [...place, i]);
  if (!isRecord(value)) return value === undefined ? [] : [place];
  return Object.entries(value).flatMap(([key, child]) => partsOf(child, [...place, key]));
}

function withOnly(scenario: Scenario, parts: readonly Place[]): Scenario {
  const { settings, files, links, ...rest } = scenario;
  const result: Record<string, unknown> = {};
  for (const place of parts) {
    let [from, to] = [scenario as unknown as Record<string, unknown>, result];
    for (const key of place.slice(0, -1)) {
      from = from[key] as Record<string, unknown>;
      if (!Object.hasOwn(to, key))
        Object.defineProperty(to, key, { value: Array.isArray(from) ? [] : {}, enumerable: true });
      to = to[key] as Record<string, unknown>;
    }
    const last = place.at(-1) as string;
    if (Array.isArray(to)) to.push(from[last]);
    else to[last] = from[last];
  }
  return { ...rest, ...result };
}

/** Removes halves, then quarters and so on, keeping each removal after which `holds` is still true. */
export async function shrink(scenario: Scenario, holds: (smaller: Scenario) => Promise<boolean>): Promise<Scenario> {
  let parts = (['settings', 'files', 'links'] as const).flatMap((field) => partsOf(scenario[field], [field]));
  for (let size = parts.length; size > 0; size = size === 1 ? 0 : Math.ceil(Math.min(size, parts.length) / 2))
    for (let start = 0; start < parts.length; ) {
      const fewer = parts.toSpliced(start, size);
      if (await holds(withOnly(scenario, fewer))) parts = fewer;
      else start += size;
    }
  return withOnly(scenario, parts);
}

/** One call on one release. */
export interface Answer {
  readonly release: string;
  readonly observed: Label;
  readonly predicted: Label;
}

/** Each try starts a release. */
const MAX_TRIES = 16;

/** The smallest scenario found on which engine and release still answer so. The scenario has one call. */
export async function smallestShowing(
  scenario: Scenario,
  { release, observed, predicted }: Answer,
  predict: (smaller: Scenario) => Promise<Label | undefined>,
  cache: ReleaseCache,
): Promise<{ recording: Recording; reproduces: boolean }> {
  let tries = MAX_TRIES;
  const isPredicted = async (smaller: Scenario): Promise<boolean> => (await predict(smaller)) === predicted;
  const shows = async (smaller: Scenario): Promise<boolean> =>
    (await isPredicted(smaller)) && tries-- > 0 && (await labelsOn(smaller, release, cache))[0] === observed;
  // What the engine needs for its answer costs no run to find, and is often all that matters.
  let small = await shrink(scenario, isPredicted);
  let reproduces = await shows(small);
  if (!reproduces && (await shows(scenario))) [small, reproduces] = [await shrink(scenario, shows), true];
  const calls = small.calls.map((call) => ({ ...call, observed: { [release]: observed } }));
  return { recording: { ...small, releases: [release], calls }, reproduces: reproduces && observed !== predicted };
}
