// Checks the files in changelog-data/. Their fields are described in src/model/changelog-data.ts.
import { z } from 'zod';
import { MODES, SURFACES } from '../src/model/call.js';
import type { ChangeData, ListData, NoteData } from '../src/model/changelog-data.js';

const version = z.string().regex(/^\d+\.\d+\.\d+$/);
const text = z.string().min(1);

const areaSchema = z.enum(['bash', 'paths', 'hooks', 'tools', 'settings', 'modes', 'reporting']);

const shapeSchema = z.strictObject({
  call: text,
  mode: z.enum(MODES).optional(),
  surface: z.enum(SURFACES).optional(),
  during: z.literal('compaction').optional(),
  inSubagent: z.literal(true).optional(),
  rare: z.literal(true).optional(),
  setting: text.optional(),
});

const wordingSchema = z.strictObject({
  title: text.max(90),
  explanation: text,
  remedy: text,
  remedyFor: z.enum(['stricter', 'looser']).optional(),
  otherRemedy: text.optional(),
  exactRuleHelps: z.literal(true).optional(),
});

export const changeSchema = wordingSchema.extend({
  area: areaSchema,
  holds: z.array(z.strictObject({ since: version, until: version.optional() })).min(1),
  announced: version.nullable(),
  olderRemedy: text.optional(),
  ended: wordingSchema.optional(),
  endsOverreach: z.literal(true).optional(),
  shapes: z.array(shapeSchema),
  evidence: z.strictObject({
    recordings: z.array(text),
    census: z.array(text).optional(),
    recurs: z.literal(true).optional(),
    links: z.array(z.url()).optional(),
  }),
}) satisfies z.ZodType<ChangeData>;

export const baselineSchema = changeSchema.pick({ title: true, explanation: true, evidence: true });

export const listSchema = z.strictObject({
  description: text,
  always: z.array(text),
  addedBy: z.record(text, z.array(text)).optional(),
  removedBy: z.record(text, z.array(text)).optional(),
}) satisfies z.ZodType<ListData>;

export const noteSchema = z.strictObject({
  release: version,
  summary: text.max(160),
  whyNotModelled: text,
  touches: z.strictObject({
    platforms: z.array(z.enum(['darwin', 'win32', 'linux'])).optional(),
    rule: text.optional(),
    hook: text.optional(),
    settings: z.array(text).optional(),
    scopes: z.array(z.enum(['managed', 'cli', 'local', 'project', 'user'])).optional(),
    value: text.optional(),
    modes: z.array(z.enum(MODES)).optional(),
    surfaces: z.array(z.enum(SURFACES)).optional(),
  }),
}) satisfies z.ZodType<NoteData>;

const announcement = { release: version, summary: text };

/** What became of each announced change: modelled, noted, or without effect on an outcome (and why). */
export const ledgerSchema = z.array(
  z.union([
    z.strictObject({ ...announcement, change: text }),
    z.strictObject({ ...announcement, note: text }),
    z.strictObject({ ...announcement, noEffect: text }),
  ]),
);
