import { spellCall } from '../calls/spelling.js';
import { type Condition, type Example, type Finding, KINDS, LEVELS, type Standing } from '../model/report.js';
import type { Source } from '../setup/types.js';
import { fingerprint } from '../support/fingerprint.js';
import { uniqueBy } from '../support/groups.js';
import path from '../support/paths.js';
import { maskSecrets } from '../support/secrets/mask.js';
import { describeCause } from './causes.js';
import type { Comparison } from './comparison.js';
import type { Evaluation } from './evaluate.js';
import { reportedCall } from './reported-call.js';
import type { CheckedCall, Shift } from './shifts.js';
import { exampleText } from './shorten.js';
import { sourceRef } from './sources.js';
import { START_MODE } from './tracks/start-mode.js';
import { type GradedShift, gradeAll, rateOf, rateOfAll } from './verdict.js';

const MAX_EXAMPLES = 3;
const ONLY_FILE_OF_SCOPE = /^(?:managed-)?settings(?:\.local)?\.json$/;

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
  return { call, text: exampleText(comparison, subject), before, after };
}

/** The first few that read differently: two Writes of one file do not. */
function examplesOf(comparison: Comparison, shifts: readonly Shift[]): Example[] {
  const examples = new Map<string, Shift>();
  const hasCalls = typeof shifts[0]?.subject !== 'string';
  for (const shift of shifts) {
    if (hasCalls && typeof shift.subject === 'string') continue;
    const text =
      typeof shift.subject === 'string' ? shift.subject : spellCall(shift.subject.call, comparison.setup.options);
    if (!examples.has(text)) examples.set(text, shift);
    if (examples.size === MAX_EXAMPLES) break;
  }
  return uniqueBy(
    [...examples.values()].map((shift) => exampleOf(comparison, shift)),
    ({ text }) => text,
  );
}

/** What a source says, wherever it is written. Baselines store ids, so this must never change. */
function identityOf(source: Source | undefined): unknown[] {
  if (!source) return [];
  if (source.kind === 'rule') return [source.list, source.text];
  if (source.kind === 'setting') return [source.key];
  return [source.event, source.matcher ?? '', source.if ?? '', source.command, ...(source.args ?? [])];
}

/** One entry can void a user's own file and a managed one, and to accept the first is not to accept the second. */
function scopeSuffix({ source, voidsFile }: Shift): string {
  if (!source || !(voidsFile || source.kind === 'setting')) return '';
  const { scope, file } = source.origin;
  const name = path.basename(file);
  return ONLY_FILE_OF_SCOPE.test(name) || scope === 'cli' ? `@${scope}` : `@${scope}:${name}`;
}

/** The higher, the sooner a person recognises it: what they made most, the plain form, then the likeliest. */
function familiarity({ subject }: Shift): number {
  if (typeof subject === 'string') return 1;
  const { call } = subject;
  if (call.origin === 'generated') return call.plain ? 2 : rateOf(call);
  return 2 + (call.origin === 'history' ? call.count : 1);
}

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

function conditionsOf(comparison: Comparison, shifts: readonly Shift[]): Condition[] | undefined {
  const conditions = new Map<Source, Condition>();
  for (const { assuming } of shifts) {
    if (!assuming) continue;
    const { hook, answer, reason } = assuming;
    const answers = conditions.get(hook)?.answers ?? [];
    if (answers.includes(answer)) continue;
    conditions.set(hook, {
      hook: sourceRef(hook, comparison.setup.options),
      answers: [...answers, answer],
      reason: maskSecrets(reason),
    });
  }
  return conditions.size > 0 ? [...conditions.values()] : undefined;
}

function standingOf({ counts, own, assuming, kind }: GradedShift): Standing {
  if (counts) return assuming || kind === 'unknown' ? 'conditional' : 'counts';
  return own ? 'minor' : 'built-in';
}

/** A finding is made of its weightiest shifts, so that no rare spelling stands beside a break. */
function weightiest(shifts: readonly GradedShift[]): GradedShift[] {
  const rankOf = (shift: GradedShift): number => {
    if (!shift.counts) return 2 + LEVELS.indexOf(shift.level);
    return standingOf(shift) === 'counts' ? 0 : 1;
  };
  const best = shifts.reduce((least, shift) => Math.min(least, rankOf(shift)), Number.POSITIVE_INFINITY);
  return shifts.filter((shift) => rankOf(shift) === best);
}

const worstShiftFirst = (a: GradedShift, b: GradedShift): number =>
  LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
  familiarity(b) - familiarity(a);

/** A changed start mode is the story of the calls that it moves. Otherwise a call shows more than a state does. */
const startModeFirst = (a: Shift, b: Shift): number =>
  Number(b.subject === START_MODE) - Number(a.subject === START_MODE);

function findingOf(comparison: Comparison, group: readonly GradedShift[], elsewhere: boolean): Grouped {
  const { setup, range } = comparison;
  const shifts = weightiest(group).sort((a, b) => startModeFirst(a, b) || worstShiftFirst(a, b));
  const worst = shifts[0] as GradedShift;
  const { kind, cause, position, source, related, before, after, level, subject } = worst;
  const call = typeof subject === 'string' ? undefined : subject.call;
  const movement = { kind, before, after, source, related, call, setup, to: range.to };
  const wording = describeCause(cause, position, range.downgrade, movement);
  const standing = elsewhere ? 'elsewhere' : standingOf(worst);
  const evaluations = evaluationsOf(shifts);
  const finding: Finding = {
    id: `${wording.cause}/${fingerprint(JSON.stringify([kind, ...identityOf(source)]))}${scopeSuffix(worst)}`,
    kind,
    kinds: KINDS.filter((other) => shifts.some((shift) => shift.kind === other)),
    counts: standing === 'counts',
    standing,
    level,
    ...wording,
    source: source && sourceRef(source, setup.options),
    related: [...new Set(shifts.flatMap((shift) => shift.related ?? []))].map((other) =>
      sourceRef(other, setup.options),
    ),
    conditions: conditionsOf(comparison, shifts),
    callCount: evaluations.length,
    examples: examplesOf(comparison, shifts),
    history: historyOf(evaluations),
    typical: rateOfAll(evaluations.map((evaluation) => evaluation.call)),
    rareSpellings: shifts.some(({ plausible }) => plausible) ? undefined : true,
  };
  return { finding, shifts };
}

/** One finding per cause and responsible source. Every call that a changed start mode moved joins that one finding. */
export function groupShifts(comparison: Comparison, shifts: readonly Shift[], elsewhere = false): Grouped[] {
  const startModes = new Map(
    shifts.filter(({ subject }) => subject === START_MODE).map((shift) => [shift.cause, shift]),
  );
  const groups = new Map<string, GradedShift[]>();
  const identities = new Map<Source | undefined, string>();
  for (const own of gradeAll(comparison, shifts)) {
    const startMode = own.cause && startModes.get(own.cause);
    const shift = startMode ? { ...own, source: startMode.source, voidsFile: startMode.voidsFile } : own;
    const { source } = shift;
    if (!identities.has(source)) identities.set(source, JSON.stringify(identityOf(source)));
    const key = `${shift.cause} ${identities.get(source)}${scopeSuffix(shift)}`;
    if (!groups.get(key)?.push(shift)) groups.set(key, [shift]);
  }
  return [...groups.values()].map((group) => findingOf(comparison, group, elsewhere));
}
