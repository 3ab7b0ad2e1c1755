// Compiles what the census knows of each key of a settings file: when it arrived, and whether its effect was seen.
import fs from 'node:fs';
import lt from 'semver/functions/lt.js';
import {
  type CensusData,
  type FactTimeline,
  SEEN,
  withoutSurface,
} from '../../src/engine/hook-protocol/census-data.js';
import type { ChangeData, ListData } from '../../src/model/changelog-data.js';
import { readCensus } from './files.js';

const SCOPE_SUBJECT = /^setting:(user|project|local|cli|managed)$/;
/** An item of a list, or an entry with a name of the user's. */
const NO_KEY = /\.(0|\*)(\.|$)/;
const ALWAYS = '0.0.0';

type Sighting = readonly [key: string, release: string | undefined];

/** Of a form such as `sandbox.enabled: boolean`. */
const keyOf = (form: string): string => form.replace(/: .*/, '');

/** The first release on which a fact holds, if any. */
function firstOf(timeline: FactTimeline | undefined): string | undefined {
  if (typeof timeline !== 'object' || timeline === null) return timeline ? ALWAYS : undefined;
  const steps = Object.entries(timeline);
  const first = steps.findIndex(([, value]) => value);
  return first === 0 ? ALWAYS : steps[first]?.[0];
}

function earliest(sightings: readonly Sighting[]): Map<string, string> {
  const first = new Map<string, string>();
  for (const [key, release] of sightings)
    if (release && (!first.has(key) || lt(release, first.get(key) as string))) first.set(key, release);
  return first;
}

/** A form that is there whenever its top-level key is has that key's release. */
const inSchemas = (facts: CensusData['facts']): Sighting[] =>
  Object.entries(facts).flatMap(([subject, { [SEEN]: seen, ...forms }]): Sighting[] => [
    [subject.replace('schema:', ''), firstOf(seen)],
    ...Object.entries(forms).map(([form, timeline]): Sighting => {
      const first = firstOf(timeline);
      return [keyOf(form), first === ALWAYS ? firstOf(seen) : first];
    }),
  ]);

/** A release can check a key's value before it lists the key. */
const inTypeChecks = (types: ListData | undefined, changes: Readonly<Record<string, ChangeData>>): Sighting[] =>
  Object.entries(types?.addedBy ?? {}).flatMap(([id, forms]) =>
    forms.map((form): Sighting => [keyOf(form), changes[id]?.holds[0]?.since]),
  );

/** Writes src/versions/settings.generated.ts. */
export function compileSettings(
  changes: Readonly<Record<string, ChangeData>>,
  types: ListData | undefined,
  releases: readonly string[],
): void {
  const census = readCensus();
  const witnessed = earliest(
    Object.values(census)
      .flatMap(({ facts }) => Object.entries(facts))
      .flatMap(([subject, aspects]) => (SCOPE_SUBJECT.test(subject) ? Object.entries(aspects) : []))
      .flatMap(([aspect, timeline]): Sighting[] =>
        aspect === SEEN ? [] : [[withoutSurface(aspect), firstOf(timeline)]],
      ),
  );
  const inSchema = inSchemas(census['settings-schema']?.facts ?? {});
  const checked = inTypeChecks(types, changes).filter(([key]) => inSchema.some(([known]) => known === key));
  const listed = earliest([...inSchema, ...checked]);
  const arrivals = [...listed]
    .filter(([key, release]) => release !== ALWAYS && !NO_KEY.test(key))
    // A member that came with its object needs no date of its own.
    .filter(([key, release]) => listed.get(key.replace(/\.?[^.]+$/, '')) !== release)
    // A key can work before it is listed, and one that turns something off is not missed before that thing exists.
    .filter(([key, release]) => !lt(witnessed.get(key) ?? release, release))
    .map(([key, release]) => [key, releases.indexOf(release)]);
  fs.writeFileSync(
    'src/versions/settings.generated.ts',
    `// Written by scripts/census/settings.ts from changelog-data/census.
/** For each key that the oldest release lacks, the position of the first that has it. */
export const ARRIVALS: Readonly<Record<string, number>> = ${JSON.stringify(Object.fromEntries(arrivals))};
/** The keys and variables whose effect the census saw. */
export const WITNESSED: readonly string[] = ${JSON.stringify([...witnessed.keys()])};
`,
  );
}
