// From a scenario to a recording.
import { labelOf } from '../compare/evaluate.js';
import type { PlacedCall } from '../engine/types.js';
import { CHANGES } from '../versions/data.generated.js';
import { compareReleases } from '../versions/releases.js';
import { bisect } from './bisect.js';
import { type Ask, createOracle, type ObserveOptions } from './observe.js';
import type { ReleaseCache } from './releases/cache.js';
import { platformName } from './releases/download.js';
import type { Label, Recording, Scenario } from './scenario/scenario.js';
import { scenarioCalls } from './scenario/setup.js';
import { scenarioWorld } from './scenario-world.js';
import type { Observation } from './types.js';

/** An observation in the terms of a recording. */
export function observedAs({ sideAnswer }: Scenario, observation: Observation): Label {
  return observation.outcome === 'classifier' && sideAnswer ? 'allow' : labelOf(observation);
}

/** A scenario, and the means to ask releases about it. */
export interface Subject {
  readonly scenario: Scenario;
  readonly calls: readonly PlacedCall[];
  readonly ask: Ask;
}

export function subjectOf(scenario: Scenario, cache: ReleaseCache, options?: ObserveOptions): Subject {
  return { scenario, calls: scenarioCalls(scenario), ask: createOracle(scenarioWorld(scenario), cache, options) };
}

/** What a release does with each call of a scenario, asked afresh. */
export async function labelsOn(
  scenario: Scenario,
  release: string,
  cache: ReleaseCache,
  options?: ObserveOptions,
): Promise<Label[]> {
  const { ask, calls } = subjectOf(scenario, cache, options);
  return (await ask(release, calls)).map((observation) => observedAs(scenario, observation));
}

const knownSteps = (): Set<string> =>
  new Set(Object.values(CHANGES).flatMap(({ holds }) => holds.flatMap(({ since, until }) => [since, until ?? since])));

/** Adds to `asked` the neighbours in `published` between which a call moves, until they bring up no more. */
export async function withSteps(
  { scenario, calls, ask }: Subject,
  asked: readonly string[],
  published: readonly string[],
  suspects: ReadonlySet<string> = knownSteps(),
): Promise<string[]> {
  const search = { ask, suspects, label: (observation: Observation) => observedAs(scenario, observation) };
  const sorted = asked.toSorted(compareReleases);
  const found = new Set(sorted);
  for (const [i, release] of sorted.slice(1).entries()) {
    const between = published.slice(published.indexOf(sorted[i] as string), published.indexOf(release) + 1);
    for (const step of await bisect(search, between, calls)) found.add(step.before).add(step.release);
  }
  return found.size === sorted.length ? sorted : withSteps({ scenario, calls, ask }, [...found], published, suspects);
}

/** What `releases`, oldest first, do with every call. */
export async function record({ scenario, calls, ask }: Subject, releases: readonly string[]): Promise<Recording> {
  const observed = calls.map((): Record<string, Label> => ({}));
  for (const release of releases)
    for (const [i, observation] of (await ask(release, calls)).entries()) {
      const [steps = {}, label] = [observed[i], observedAs(scenario, observation)];
      if (Object.values(steps).at(-1) !== label) steps[release] = label;
    }
  const recorded = scenario.calls.map((call, i) => ({ ...call, observed: observed[i] ?? {} }));
  return { ...scenario, platform: platformName(), releases, calls: recorded };
}

/** JSON with one field, and one call, to a line, so that a diff shows what moved. */
export function formatScenario({
  calls,
  platform,
  releases,
  ...setup
}: Scenario & Partial<Omit<Recording, 'calls'>>): string {
  const fields = Object.entries({ ...setup, platform, releases })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)},\n`);
  return `{\n${fields.join('')}  "calls": [\n${calls.map((call) => `    ${JSON.stringify(call)}`).join(',\n')}\n  ]\n}\n`;
}
