// Checks changelog-data/ and compiles it into a typed module, so that a run parses and validates nothing.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { compileCensus } from './census/compile.js';
import { compileSettings } from './census/settings.js';
import { baselineSchema, changeSchema, ledgerSchema, listSchema, noteSchema } from './data-schema.js';
import { compilePrograms, programsSchema } from './program-data.js';

const DATA = 'changelog-data';
const problems: string[] = [];

const readJson = (file: string): unknown => JSON.parse(fs.readFileSync(file, 'utf8'));

function readFolder<T>(folder: string, schema: z.ZodType<T>): Record<string, T> {
  const entries: Record<string, T> = {};
  const root = path.join(DATA, folder);
  for (const name of fs.existsSync(root) ? fs.readdirSync(root).sort() : []) {
    try {
      entries[path.parse(name).name] = schema.parse(readJson(path.join(root, name)));
    } catch (error) {
      problems.push(`${root}/${name}: ${error instanceof z.ZodError ? z.prettifyError(error) : error}`);
    }
  }
  return entries;
}

const releases = z.array(z.string()).parse(readJson(`${DATA}/releases.json`));
const changes = readFolder('changes', changeSchema);
const baseline = baselineSchema.parse(readJson(`${DATA}/baseline.json`));
const programs = compilePrograms(Object.values(readFolder('programs', programsSchema)));
problems.push(...programs.problems);
const lists = { ...programs.lists, ...readFolder('lists', listSchema) };
const notes = readFolder('notes', noteSchema);
const ledger = Object.values(readFolder('ledger', ledgerSchema)).flat();

const source = fs
  .readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => /^(engine|setup)\b.*\.ts$/.test(file))
  .map((file) => fs.readFileSync(path.join('src', file), 'utf8'))
  .join('\n');
const inLists = Object.values(lists).flatMap((list) => Object.keys({ ...list.addedBy, ...list.removedBy }));
inLists.push(...programs.changes);

const flips: Record<string, number[]> = {};
for (const [id, change] of Object.entries(changes)) {
  const bounds = change.holds.flatMap(({ since, until }) => (until ? [since, until] : [since]));
  const positions = bounds.map((bound) => releases.indexOf(bound));
  flips[id] = positions;
  if (positions.some((position, i) => position <= (positions[i - 1] ?? -1)))
    problems.push(`change ${id}: "holds" must name published releases, in order`);
  if (!source.includes(`'${id}'`) && !inLists.includes(id) && !change.evidence.census)
    problems.push(`change ${id}: nothing consults it`);
  for (const name of change.evidence.recordings)
    if (!fs.existsSync(`${DATA}/recordings/${name}.json`)) problems.push(`change ${id}: no recording named ${name}`);
}
for (const name of Object.keys(lists))
  if (!source.includes(`'${name}'`)) problems.push(`list ${name}: nothing consults it`);
for (const id of [...inLists, ...ledger.flatMap((entry) => ('change' in entry ? entry.change : []))])
  if (!changes[id]) problems.push(`a list or the ledger names the unknown change ${id}`);
for (const entry of ledger)
  if ('note' in entry && !notes[entry.note]) problems.push(`the ledger names the unknown note ${entry.note}`);
problems.push(...compileCensus(changes, releases));
compileSettings(changes, lists['setting-types'], releases);

if (problems.length > 0) {
  console.error(problems.join('\n'));
  process.exit(1);
}

const union = (record: object): string =>
  Object.keys(record)
    .map((key) => `'${key}'`)
    .join(' | ') || 'never';
// V8 reads a JSON string faster than the same data as source.
const parsed = (value: unknown): string => `/* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

fs.writeFileSync(
  'src/versions/data.generated.ts',
  `// Written by scripts/build-data.ts from changelog-data/.
import type { BaselineData, ChangeData, ListData, NoteData, ProgramData } from '../model/changelog-data.js';
export type ChangeId = ${union(changes)};
export type ListName = ${union(lists)};
export const RELEASES: readonly string[] = ${parsed(releases)};
export const CHANGES: Readonly<Record<ChangeId, ChangeData>> = ${parsed(changes)};
export const FLIPS: Readonly<Record<ChangeId, readonly number[]>> = ${parsed(flips)};
export const LISTS: Readonly<Record<ListName, ListData>> = ${parsed(lists)};
export const PROGRAMS: ReadonlyMap<string, ProgramData<ChangeId>> = ${programs.source};
export const BASELINE: BaselineData = ${parsed(baseline)};
export const NOTES: Readonly<Record<string, NoteData>> = ${parsed(notes)};
`,
);
