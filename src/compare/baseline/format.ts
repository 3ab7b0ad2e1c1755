// The baseline's file. Format 2 has one entry for each cause, and format 1 one for each finding.

import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import * as z from 'zod/mini';
import { MODES, SURFACES } from '../../model/call.js';
import { LEVELS } from '../../model/report.js';
import { requireWithinLimits } from '../../setup/json.js';
import { InputError } from '../../support/errors.js';
import { withoutBom } from '../../support/files.js';
import type { Acceptance } from './acceptance.js';

export const FORMAT_VERSION = 2;

/** What people wrote besides the entries. A comment goes with the cause that it stands in, above or behind. */
export interface Remarks {
  readonly above: readonly string[];
  readonly byCause: ReadonlyMap<string, readonly string[]>;
  readonly below: readonly string[];
  /** Top-level fields of their own. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface Baseline {
  readonly accepted: Acceptance[];
  readonly remarks: Remarks;
}

const text = (field: string): z.ZodMiniString => z.string(`"${field}" must be a string`);
const choice = <const T extends readonly string[]>(
  field: string,
  values: T,
): z.ZodMiniOptional<z.ZodMiniType<T[number]>> =>
  z.optional(z.enum(values, `"${field}" must be one of ${values.join(', ')}`));
const listOf = <T extends z.core.$ZodLooseShape>(field: string, shape: T) =>
  z.array(z.looseObject(shape, 'an entry must be an object'), `"${field}" must be a list`);

const reason = z.optional(text('reason'));
const identity = { id: text('id'), kind: text('kind'), source: z.optional(text('source')), reason };
const circumstances = {
  scope: z.optional(text('scope')),
  level: choice('level', LEVELS),
  conditional: z.optional(z.literal(true, '"conditional" must be true, or left out')),
  surface: choice('surface', SURFACES),
  mode: choice('mode', MODES),
  calls: choice('calls', ['history', 'given']),
};

const version = z.looseObject(
  { formatVersion: z.literal([1, 2], '"formatVersion" must be 1 or 2; a later format needs a later cc-upgrade-check') },
  'a baseline must be an object with "formatVersion" and "accepted"',
);
const format1 = z.object({ accepted: listOf('accepted', { ...identity, cause: text('cause') }) });
const format2 = z.object({
  accepted: listOf('accepted', {
    cause: text('cause'),
    release: z.optional(text('release')),
    reason,
    findings: listOf('findings', { ...identity, ...circumstances, release: z.optional(text('release')) }),
  }),
});

/** The fields that this program writes into a finding, in their order. */
export const FINDING_FIELDS = ['id', 'kind', 'source', ...Object.keys(circumstances)];

function acceptanceFrom(fields: Readonly<Record<string, unknown>>, own: readonly string[]): Acceptance {
  const entries = Object.entries(fields);
  const notes = Object.fromEntries(entries.filter(([name]) => !own.includes(name)));
  const known = Object.fromEntries(entries.filter(([name]) => own.includes(name)));
  return { ...known, reason: notes.reason, notes } as unknown as Acceptance;
}

function remarksIn(source: string, list: Node, fields: Remarks['fields']): Remarks {
  const remarks = { above: [] as string[], byCause: new Map<string, string[]>(), below: [] as string[], fields };
  const entries = list.children ?? [];
  const isOnLineOf = (entry: Node, offset: number): boolean =>
    !source.slice(entry.offset + entry.length, offset).includes('\n');
  visit(source, {
    onComment(offset, length) {
      const comment = source.slice(offset, offset + length);
      const entry = entries.find((node) => isOnLineOf(node, offset));
      const cause = entry && findNodeAtLocation(entry, ['cause'])?.value;
      if (offset < list.offset) remarks.above.push(comment);
      else if (!cause) remarks.below.push(comment);
      else remarks.byCause.set(cause, [...(remarks.byCause.get(cause) ?? []), comment]);
    },
  });
  return remarks;
}

/** People edit baselines by hand, so comments and trailing commas are accepted. */
export function parseBaseline(content: string, file: string): Baseline {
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

  const read = <T>(schema: z.ZodMiniType<T>): T => {
    const result = schema.safeParse(getNodeValue(tree));
    if (result.success) return result.data;
    const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
    const keys = path as (string | number)[];
    return fail(
      (findNodeAtLocation(tree, [...keys]) ?? findNodeAtLocation(tree, keys.slice(0, -1)))?.offset ?? 0,
      message,
    );
  };
  const { formatVersion, accepted: _, ...fields } = read(version);
  const accepted =
    formatVersion === 1
      ? read(format1).accepted.map((entry) => acceptanceFrom(entry, ['id', 'kind', 'cause', 'source']))
      : read(format2).accepted.flatMap(({ findings, ...shared }) =>
          findings.map((finding) => acceptanceFrom({ ...shared, ...finding }, [...FINDING_FIELDS, 'cause', 'release'])),
        );
  return { accepted, remarks: remarksIn(source, findNodeAtLocation(tree, ['accepted']) as Node, fields) };
}
