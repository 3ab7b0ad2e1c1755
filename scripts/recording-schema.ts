// Checks scenarios and recordings. Their fields are described in src/real-releases/scenario/scenario.ts.
import { z } from 'zod';
import { MODES, SURFACES, TURN_ENDS } from '../src/model/call.js';
import type { Label } from '../src/real-releases/scenario/scenario.js';

const LABELS = [
  ...(['allow', 'ask', 'deny', 'deny-unreported', 'defer', 'unavailable', 'classifier'] as const),
  ...(['stop', 'continue'] as const),
] satisfies Label[];

const text = z.string().min(1);
const version = z.string().regex(/^\d+\.\d+\.\d+$/);
const texts = z.record(z.string(), z.string());
const input = z.record(z.string(), z.unknown());
const observed = z.record(version, z.enum(LABELS));

const besideInput = {
  mode: z.enum(MODES).optional(),
  cwd: text.optional(),
  active: text.optional(),
  requiresUserInteraction: z.boolean().optional(),
  readOnly: z.boolean().optional(),
  entry: text.optional(),
  waiver: text.optional(),
};

const callsWith = (fields: z.ZodRawShape) =>
  z.array(
    z.union([
      z.strictObject({ tool: text, input, ...besideInput, ...fields }),
      z.strictObject({ event: z.enum(TURN_ENDS), input: input.optional(), ...besideInput, ...fields }),
    ]),
  );

/** A recording is a scenario too. */
export const scenarioSchema = z.strictObject({
  name: text.optional(),
  about: text.optional(),
  settings: z.partialRecord(z.enum(['user', 'project', 'local', 'managed']), z.unknown()).optional(),
  files: texts.optional(),
  links: texts.optional(),
  mode: z.enum(MODES).nullish(),
  surface: z.enum(SURFACES),
  args: z.array(z.string()).optional(),
  cwd: text.optional(),
  trusted: z.boolean().optional(),
  during: z.literal('compaction').optional(),
  sideAnswer: z.string().optional(),
  mcp: z.boolean().optional(),
  env: texts.optional(),
  model: text.optional(),
  patience: z.number().optional(),
  limit: z.number().optional(),
  platform: text.optional(),
  releases: z.array(version).optional(),
  calls: callsWith({ observed: z.unknown().optional() }),
});

export const recordingSchema = scenarioSchema.extend({
  name: text,
  platform: text,
  releases: z.array(version).min(1),
  calls: callsWith({ observed }).min(1),
});
