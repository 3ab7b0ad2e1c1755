import { spellCall } from '../calls/spelling.js';
import { type Condition, type Example, type Finding, KINDS, STANDINGS, type Standing } from '../model/report.js';
import type { Source } from '../setup/types.js';
import { maskSecrets } from '../support/secrets/mask.js';
import { describeCause } from './causes.js';
import type { Comparison } from './comparison.js';
import type { Evaluation } from './evaluate.js';
import { reportedCall } from './reported-call.js';
import { START_MODE } from './session-shifts.js';
import type { CheckedCall, Shift } from './shifts.js';
import { sourceRef } from './sources.js';

/** A finding, with the shifts that it was made from. */
export interface Grouped {
  readonly finding: Finding;
  readonly shifts: readonly Shift[];
}

export const evaluationsOf = (shifts: readonly Shift[]): Evaluation<CheckedCall>[] => [
  ...new Set(shifts.flatMap(({ subject }) => (typeof subject === 'string' ? [] : [subject]))),
];

export function exampleOf(
  comparison: Comparison,
  { subject, before, after }: Pick<Shift, 'subject' | 'before' | 'after'>,
): Example {
  if (typeof subject === 'string') return { text: subject, before, after };
  const call = reportedCall(comparison, subject);
  return { call, text: call.text, before, after };
}

/** The first few that read differently: two Writes of one file do not. */
function examplesOf(comparison: Comparison, shifts: readonly Shift[]): Example[] {
  const examples = new Map<string, Shift>();
  for (const shift of shifts) {
    const text =
      typeof shift.subject === 'string' ? shift.subject : spellCall(shift.subject.call, comparison.setup.options);
    if (!examples.has(text)) examples.set(text, shift);
    if (examples.size === comparison.examples) break;
  }
  return [...examples.values()].map((shift) => exampleOf(comparison, shift));
}

/** FNV-1a. Baselines store ids, so this must never change. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** What a source says, wherever it is written. Baselines store ids, so this must never change. */
function identityOf(source: Source | undefined): unknown[] {
  if (!source) return [];
  if (source.kind === 'rule') return [source.list, source.text];
  if (source.kind === 'setting') return [source.key];
  return [source.event, source.matcher ?? '', source.if ?? '', source.command, ...(source.args ?? [])];
}

const timesMade = ({ subject }: Shift): number =>
  typeof subject !== 'string' && subject.call.origin === 'history' ? subject.call.count : 0;

function historyOf(evaluations: readonly Evaluation<CheckedCall>[]): Finding['history'] {
  let count = 0;
  let lastSeen: string | undefined;
  for (const { call } of evaluations) {
    if (call.origin !== 'history') continue;
    count += call.count;
    if (call.lastSeen && !(lastSeen && lastSeen > call.lastSeen)) lastSeen = call.lastSeen;
  }
  return count > 0 ? { count, lastSeen } : undefined;
}

function conditionsOf(comparison: Comparison, shifts: readonly Shift[]): Condition[] {
  const conditions = new Map<Source, Condition>();
  for (const { assuming, subject } of shifts) {
    if (!assuming || typeof subject === 'string') continue;
    const { hook, answer } = assuming;
    const known = conditions.get(hook);
    if (known?.answers.includes(answer)) continue;
    const reason = maskSecrets(subject.unknownHooks.get(hook) ?? '');
    conditions.set(hook, {
      hook: sourceRef(hook, comparison.setup.options),
      answers: [...(known?.answers ?? []), answer],
      reason,
    });
  }
  return [...conditions.values()];
}

function findingOf(comparison: Comparison, group: readonly Shift[], elsewhere: boolean): Grouped {
  const certain = group.filter(({ assuming, own }) => !assuming && own);
  const shifts = certain.length > 0 ? certain : group;
  const severity = ({ kind }: Shift): number => KINDS.indexOf(kind);
  const ranked = shifts.toSorted((a, b) => severity(a) - severity(b) || timesMade(b) - timesMade(a));
  const { kind, cause, position, source } = ranked[0] as Shift;
  const wording = describeCause(cause, position, comparison.range.downgrade);
  const standing = elsewhere ? 'elsewhere' : standingOf(shifts);
  const evaluations = evaluationsOf(shifts);
  const conditions = conditionsOf(comparison, shifts);
  const { options } = comparison.setup;
  const finding: Finding = {
    id: `${wording.cause}/${fingerprint(JSON.stringify([kind, ...identityOf(source)]))}`,
    kind,
    kinds: KINDS.filter((other) => shifts.some((shift) => shift.kind === other)),
    counts: standing === 'counts',
    standing,
    ...wording,
    source: source && sourceRef(source, options),
    related: [...new Set(ranked.flatMap(({ related }) => related ?? []))].map((other) => sourceRef(other, options)),
    conditions: conditions.length > 0 ? conditions : undefined,
    callCount: evaluations.length,
    examples: examplesOf(comparison, ranked),
    history: historyOf(evaluations),
  };
  return { finding, shifts };
}

function standingOf(shifts: readonly Shift[]): Standing {
  if (!shifts.some(({ own }) => own)) return 'built-in';
  return shifts.some(({ own, assuming, kind }) => own && !assuming && kind !== 'unknown') ? 'counts' : 'conditional';
}

/** One finding per cause and responsible source. Every call that a changed start mode moved joins that one finding. */
export function groupShifts(comparison: Comparison, shifts: readonly Shift[], elsewhere = false): Grouped[] {
  const startModes = new Map(
    shifts.filter(({ subject }) => subject === START_MODE).map((shift) => [shift.cause, shift]),
  );
  const groups = new Map<string, Shift[]>();
  const keys = new Map<Source | undefined, string>();
  for (const shift of shifts) {
    const startMode = shift.cause && startModes.get(shift.cause);
    const source = startMode ? startMode.source : shift.source;
    if (!keys.has(source)) keys.set(source, JSON.stringify(identityOf(source)));
    const key = `${shift.cause} ${keys.get(source)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(source === shift.source ? shift : { ...shift, source });
  }
  return [...groups.values()].map((group) => findingOf(comparison, group, elsewhere));
}

const stopsWork = ({ kind, examples }: Finding): boolean => kind !== 'unknown' && examples[0]?.before === 'allow';

/** Of what everyone gets, the start mode matters most, and then what moves the most kinds of call. */
const reachOf = ({ standing, examples, callCount }: Finding): number =>
  standing !== 'built-in' ? 0 : examples[0]?.call ? callCount : Number.MAX_SAFE_INTEGER;

/** Lost guards first, then what the user's real calls met most, then what used to run, then by kind. */
export function worstFirst(a: Finding, b: Finding): number {
  return (
    STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) ||
    reachOf(b) - reachOf(a) ||
    Number(b.kind === 'guard-lost') - Number(a.kind === 'guard-lost') ||
    (b.history?.count ?? 0) - (a.history?.count ?? 0) ||
    Number(stopsWork(b)) - Number(stopsWork(a)) ||
    KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)
  );
}
