// Checks and compiles changelog-data/programs. src/model/changelog-data.ts describes the keys that are not here.
import { z } from 'zod';
import type { ArgumentTest, ListData, PeriodData, ProgramData } from '../src/model/changelog-data.js';

/** The keys that say when a program is in a list, with that list's name and description. */
const LIST_KEYS = {
  readOnly: ['read-only-commands', 'Commands that run without a rule. "xargs NAME" is a command that xargs may start.'],
  readOnlyWithGlobs: [
    'read-only-with-globs',
    'Read-only commands that may have an unquoted pattern among their arguments, and then any flag.',
  ],
  reads: ['file-readers', 'Commands whose operands meet Read rules and the working directories.'],
  writes: ['file-writers', 'Commands whose operands meet Edit rules, protected paths and the working directories.'],
  changesDirectory: ['directory-changers', 'Commands that count as a change of directory.'],
  seenThrough: ['transparent-wrappers', 'Wrappers that are taken off a command before any rule is matched.'],
  guardsSeeThrough: ['exec-wrappers', 'Wrappers that deny and ask rules see through, and allow rules do not.'],
  runsOthers: ['unchecked-commands', 'Commands that can run others, so that only an exact rule approves them.'],
  runsCode: [
    'code-runners',
    'Commands that run any code they are given. Auto mode sets aside an allow rule that leaves their arguments open.',
  ],
} as const;
type ListKey = keyof typeof LIST_KEYS;

const FLAGS_DESCRIPTION =
  'The flags with which a read-only command still runs unprompted, as "commands: flags". A flag that ends in = takes text; one that ends in # takes a number.';

const text = z.string().min(1);
const yes = z.literal(true);
const bounds = { since: text.optional(), until: text.optional() };
const period = z.union([yes, z.strictObject(bounds)]);
const pattern = text.transform((source) => new RegExp(source));
const datedPatterns = z.array(z.strictObject({ pattern, ...bounds }));
const reach = z.enum(['always', 'recursively']);

const each = <const Key extends string, Schema>(keys: readonly Key[], schema: Schema): Record<Key, Schema> =>
  Object.fromEntries(keys.map((key) => [key, schema])) as Record<Key, Schema>;

const testKeys = {
  ...each(['argument', 'written', 'after', 'notAfter', 'arguments'], pattern),
  ...each(['flag', 'leadingFlag', 'operand', 'operands'], pattern),
  is: z.enum(['glob', 'stripped-glob', 'computed', 'not-a-number']),
  beforeDashes: yes,
};
const test: z.ZodType<ArgumentTest> = z.strictObject(testKeys).partial();

const hazard = z
  .strictObject({ ...testKeys, with: test, without: test, ...each(['notReadOnly', 'prompts', 'critical'], period) })
  .partial()
  .extend({ reason: text });

const wrapper = z.strictObject({
  valued: datedPatterns,
  operands: z.int(),
  ...each(['stops', 'obscures'], pattern),
  ...each(['takesAssignments', 'takesLine'], yes),
  keepsReadOnly: period,
  steers: z.array(text),
});

const files = z.strictObject({
  ...each(['valued', 'patternFrom', 'patternFile', 'delimiters'], pattern),
  ...each(['patternAsPath', 'ignores'], datedPatterns),
  ...each(['readsHere', 'searches'], reach),
});

const program = z
  .strictObject({
    /** The program whose arguments it shares: flags, files and hazards. */
    like: text,
    ...each(Object.keys(LIST_KEYS) as ListKey[], period),
    /** The only flags with which it is read-only, as in `FLAGS_DESCRIPTION`. Without this key, it may have any. */
    flags: z.array(z.strictObject({ names: text, ...bounds })),
    ...each(['acceptedEdit', 'reviewed', 'checkedByPath', 'keepsNamesakesSandboxed'], period),
    ...each(['hasSubcommands', 'transfers', 'removes', 'opensNothing', 'isInterpreter', 'takesInlineCode'], yes),
    ...each(['attachesNumbers', 'ignoresDashes'], yes),
    ...each(['numberFlags', 'punctuation'], pattern),
    declares: z.enum(['locals', 'globals']),
    wrapper: wrapper.partial(),
    files: files.partial(),
    hazards: z.array(hazard),
  })
  .partial() satisfies z.ZodType<ProgramData>;
type Entry = z.infer<typeof program>;

/** A file holds the entries of one program, or of several of a kind. */
export const programsSchema = z.record(text, program);

function listOf(description: string, periods: readonly (readonly [string, PeriodData | undefined])[]): ListData {
  const list: Required<ListData> = { description, always: [], addedBy: {}, removedBy: {} };
  for (const [key, listed] of periods) {
    if (!listed) continue;
    const { since, until } = listed === true ? {} : listed;
    if (since) list.addedBy[since] = [...(list.addedBy[since] ?? []), key];
    else list.always.push(key);
    if (until) list.removedBy[until] = [...(list.removedBy[until] ?? []), key];
  }
  return list;
}

function listsOf(entries: readonly (readonly [string, Entry])[]): Record<string, ListData> {
  const byKey = Object.entries(LIST_KEYS).map(([key, [list, description]]) => {
    const periods = entries.map(([name, entry]) => [name, entry[key as ListKey]] as const);
    return [list, listOf(description, periods)];
  });
  const flagLines = entries.flatMap(([name, { flags = [] }]) => {
    const sharing = entries.filter(([, { like }]) => like === name).map(([other]) => other);
    return flags.map((line) => [`${[name, ...sharing].join(', ')}: ${line.names}`, line] as const);
  });
  return { ...Object.fromEntries(byKey), 'read-only-flags': listOf(FLAGS_DESCRIPTION, flagLines) };
}

/** What the engine needs of an entry beyond the lists, with what it takes over from others. */
function resolved(name: string, { like, flags, ...own }: Entry, all: ReadonlyMap<string, Entry>): ProgramData {
  const { files, hazards, punctuation, attachesNumbers }: Entry = all.get(like ?? name) ?? {};
  const rest = Object.entries(own).filter(([key]) => !(key in LIST_KEYS));
  const data: ProgramData = { files, hazards, punctuation, attachesNumbers, ...Object.fromEntries(rest) };
  const parent = name.includes(' ') ? all.get(name.replace(/ .*/, '')) : undefined;
  if (parent?.hasSubcommands && parent.hazards) data.hazards = [...parent.hazards, ...(data.hazards ?? [])];
  return data;
}

/** As JSON, but with regular expressions, which V8 compiles only when they are first used. */
function toSource(value: unknown): string {
  if (value instanceof RegExp) return String(value);
  if (Array.isArray(value)) return `[${value.map(toSource)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${key}:${toSource(field)}`)}}`;
}

export interface CompiledPrograms {
  readonly lists: Record<string, ListData>;
  /** An expression for a Map from each name to its `ProgramData`. */
  readonly source: string;
  /** The ids of the changes that it names. */
  readonly changes: string[];
  readonly problems: string[];
}

export function compilePrograms(files: readonly Record<string, Entry>[]): CompiledPrograms {
  const entries = files.flatMap((file) => Object.entries(file));
  const all = new Map(entries);
  const problems = entries.flatMap(([name, entry]) => {
    if (all.get(name) !== entry) return `program ${name}: it has two entries`;
    return entry.like && !all.has(entry.like) ? `program ${name}: it is like the unknown ${entry.like}` : [];
  });
  const described = entries
    .map(([name, entry]) => [name, resolved(name, entry, all)] as const)
    .filter(([, data]) => Object.values(data).some(Boolean));
  const source = `new Map<string, ProgramData<ChangeId>>(${toSource(described)})`;
  const changes = [...source.matchAll(/(?:since|until):"([^"]+)"/g)].map(([, id]) => id as string);
  return { lists: listsOf(entries), source, changes, problems };
}
