import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import type { BaselineEntry } from '../../model/report.js';
import { requireWithinLimits } from '../../setup/json.js';
import { withoutBom } from '../../setup/reading.js';
import { InputError } from '../../support/errors.js';

const FORMAT_VERSION = 1;

const text = (what: string): z.ZodMiniString => z.string(`${what} must be a string`);

const baselineSchema = z.object(
  {
    formatVersion: z.literal(
      FORMAT_VERSION,
      `"formatVersion" must be ${FORMAT_VERSION}; a later format needs a later cc-upgrade-check`,
    ),
    accepted: z.array(
      z.looseObject(
        {
          id: text('"id"'),
          kind: text('"kind"'),
          cause: text('"cause"'),
          source: z.optional(text('"source"')),
          reason: z.optional(text('"reason"')),
        },
        'an entry must be an object',
      ),
      '"accepted" must be a list',
    ),
  },
  'a baseline must be an object with "formatVersion" and "accepted"',
);

/** People edit baselines by hand, so comments and trailing commas are accepted. */
export function parseBaseline(content: string, file: string): BaselineEntry[] {
  const source = withoutBom(content);
  const fail = (offset: number, cause: string): never => {
    throw new InputError(`${file}:${source.slice(0, offset).split('\n').length}: ${cause}`);
  };
  requireWithinLimits(source, file);
  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree)
    return fail(error?.offset ?? 0, `not valid JSON in UTF-8 (${error ? printParseErrorCode(error.error) : 'empty'})`);
  const result = baselineSchema.safeParse(getNodeValue(tree));
  if (result.success) return result.data.accepted;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  const keys = path as (string | number)[];
  return fail(
    (findNodeAtLocation(tree, [...keys]) ?? findNodeAtLocation(tree, keys.slice(0, -1)))?.offset ?? 0,
    message,
  );
}

export const formatBaseline = (accepted: readonly BaselineEntry[]): string =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, accepted }, null, 2)}\n`;
