// Which shifts are breaks, which are worth knowing, and which are rare.
import { placeKey } from '../calls/generate/seeds.js';
import type { Finding, Kind, Level } from '../model/report.js';
import { type Comparison, choosesAutoOnTo } from './comparison.js';
import { type Evaluation, hooksAreSilent } from './evaluate.js';
import type { CheckedCall, Shift } from './shifts.js';

/** The share of real calls from which on a shape is likely. */
export const LIKELY_RATE = 1e-4;

export interface GradedShift extends Shift {
  readonly level: Level;
  /** Whether it fails the run, if it is certain. */
  readonly counts: boolean;
  /** Whether its call is the user's own, the plain form of their rule or hook, or likely. */
  readonly plausible: boolean;
}

const RUNS_UNASKED = ['allow', 'classifier', 'stop'];
const STOPS_WORK: readonly Kind[] = ['newly-blocked', 'newly-prompts'];

export const rateOf = (call: CheckedCall): number => (call.origin === 'generated' ? (call.rate ?? 0) : 0);

const isEstimated = (call: CheckedCall): boolean => call.origin === 'generated' && !!call.estimated;

/** Measured rates add up. Every call of a shape that has only an estimate carries the whole of it. */
export function rateOfAll(calls: readonly CheckedCall[]): Finding['typical'] {
  const measured = calls.reduce((sum, call) => (isEstimated(call) ? sum : sum + rateOf(call)), 0);
  const estimate = calls.reduce((most, call) => (isEstimated(call) ? Math.max(most, rateOf(call)) : most), 0);
  return measured + estimate > 0 ? { rate: measured + estimate, estimated: estimate > measured } : undefined;
}

function levelOfLostGuard({ range }: Comparison, shift: Shift, plausible: boolean): Level {
  const { own, after, source, related, assuming, voidsFile } = shift;
  // A built-in check that would yield to a hook's approval takes nothing from the hook's author.
  if (assuming?.answer === 'allow' && source === assuming.hook) return 'worth-knowing';
  if (!plausible && !RUNS_UNASKED.includes(after)) return 'rare';
  // Going back takes away every built-in check that was added, and a file that starts to load brings its allow rules.
  const approver = voidsFile ? related : range.downgrade && source;
  const isUnguarded = !plausible && !!approver && approver.kind === 'rule' && approver.list === 'allow';
  return own && !isUnguarded ? 'breaks' : 'worth-knowing';
}

function stopsPlausibleCall(comparison: Comparison, { before, after, source }: Shift, call: CheckedCall): boolean {
  const { setup } = comparison;
  if (call.origin === 'given') return true;
  // Nobody is asked or refused: the model works with other tools, or the classifier has the last word.
  if ((after === 'unavailable' && !source) || after === 'classifier') return false;
  // A real call that prompted was approved, and ran.
  if (call.origin === 'history') return true;
  // The call was held in the old start mode, which this user is leaving on purpose.
  if (after === 'ask' && call.mode !== 'auto' && choosesAutoOnTo(comparison)) return false;
  return RUNS_UNASKED.includes(before) && setup.documents.length + setup.rules.length > 0;
}

function levelOfCall(comparison: Comparison, shift: Shift, call: CheckedCall, plausible: boolean): Level {
  if (shift.kind === 'guard-lost') return levelOfLostGuard(comparison, shift, plausible);
  if (shift.intended) return 'worth-knowing';
  const isNewTool = shift.before === 'unavailable' && !shift.own;
  if (!plausible || isNewTool) return 'rare';
  if (shift.kind === 'unknown') return shift.own ? 'breaks' : 'rare';
  return STOPS_WORK.includes(shift.kind) && stopsPlausibleCall(comparison, shift, call) ? 'breaks' : 'worth-knowing';
}

/** A command made from a script's text is a guess at what the hook is for, and a wrong one if no hook answers it. */
function isWrongGuess({ setup }: Comparison, evaluation: Evaluation<CheckedCall>): boolean {
  const { call, unknownHooks } = evaluation;
  if (call.origin !== 'generated' || call.tool !== 'Bash' || !call.madeFor?.length || unknownHooks.size > 0)
    return false;
  const isOfScript = (key: string): boolean => setup.hooks.some((hook) => !hook.if && placeKey(hook) === key);
  return call.madeFor.every(isOfScript) && hooksAreSilent(evaluation);
}

/** `isLikely` says whether a generated call that has a rate is likely, together with those that move with it. */
export function graded(comparison: Comparison, shift: Shift, isLikely: boolean): GradedShift {
  const evaluation = typeof shift.subject === 'string' ? undefined : shift.subject;
  const call = evaluation?.call;
  const plausible =
    call?.origin !== 'generated' ||
    (isLikely && rateOf(call) > 0) ||
    (!!call.plain && !(evaluation && isWrongGuess(comparison, evaluation)));
  const level = call ? levelOfCall(comparison, shift, call, plausible) : (shift.level ?? 'breaks');
  return { ...shift, level, plausible, counts: level === 'breaks' || (comparison.strict && shift.own) };
}

/** Calls are likely together: many spellings that one cause stops may each be too seldom to matter. */
function effectOf({ cause, kind, before, intended }: Shift): string {
  const stops = STOPS_WORK.includes(kind) && RUNS_UNASKED.includes(before) && !intended;
  return `${cause} ${stops ? 'stops' : `${kind} ${intended}`}`;
}

const needsNoAnswer = ({ assuming }: Shift): boolean => !assuming || assuming.answer === 'nothing';

/** Leaves out what would neither count nor happen without a hook's saying so. */
export function gradeAll<S extends Shift>(comparison: Comparison, shifts: readonly S[]): (S & GradedShift)[] {
  const moved = new Map<string, Set<CheckedCall>>();
  for (const shift of shifts) {
    if (typeof shift.subject === 'string' || !rateOf(shift.subject.call)) continue;
    const effect = effectOf(shift);
    moved.set(effect, (moved.get(effect) ?? new Set<CheckedCall>()).add(shift.subject.call));
  }
  const likely = new Set(
    [...moved].flatMap(([effect, calls]) => ((rateOfAll([...calls])?.rate ?? 0) >= LIKELY_RATE ? effect : [])),
  );
  return shifts
    .map((shift) => graded(comparison, shift, likely.has(effectOf(shift))) as S & GradedShift)
    .filter((shift) => shift.counts || needsNoAnswer(shift));
}
