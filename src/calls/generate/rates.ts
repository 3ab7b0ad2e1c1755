// What scripts/rates measured, and the estimates for what it cannot. docs/rates.md gives the method.
import effects from '../../../changelog-data/rates/effects.json' with { type: 'json' };
import estimates from '../../../changelog-data/rates/estimates.json' with { type: 'json' };
import typical from '../../../changelog-data/rates/typical.json' with { type: 'json' };
import type { Call, GeneratedCall } from '../../model/call.js';
import type { ChangeId } from '../../versions/behaviour.js';

/** Rates are written in calls per million. */
export const MILLION = 1_000_000;

/** The rate of a change that was neither measured nor given an estimate: the lowest that counts. */
const DEFAULT_ESTIMATE = 100;

/** An everyday call stands for the many real ones that only a setting can stop. Each of its tools makes more than this. */
export const EVERYDAY_RATE = 0.01;

/** Transcripts do not say which files are links, so a call on a link that the project has is taken to count. */
export const LINK_RATE = DEFAULT_ESTIMATE / MILLION;

/** Stands for the programs that only one author runs. */
export const OWN_PROGRAM = '*';

/** A call in neutral words that fares on every release as a group of real calls does. */
export interface TypicalCall {
  /** `{command}` stands for a command that needs a rule. */
  readonly call: string;
  /** The changes that move it under some setup. */
  readonly changes: readonly string[];
  /** By the programs that the real calls need rules for, which commas separate. */
  readonly perMillion: Readonly<Partial<Record<string, number>>>;
}

/**
 * The kinds of session in which calls fare differently. `unprompted` is auto or bypass mode, and `guarded` any session
 * in which a deny or ask rule names one of the call's programs.
 */
export const SITUATIONS = ['terminal', 'headless', 'unprompted', 'sandbox', 'guarded'] as const;
export type Situation = (typeof SITUATIONS)[number];

/** What stops a call on purpose: a deny or ask rule, a hook, or a check of Claude Code's own. */
export type GuardKind = 'rule' | 'hook' | 'built-in';

/** The guards that stop fewer calls, and more, once a change holds. */
export interface Effects {
  readonly weakens?: readonly GuardKind[];
  readonly strengthens?: readonly GuardKind[];
}

export interface Estimate {
  readonly perMillion: number;
  readonly reason: string;
  readonly changes: readonly string[];
}

export const TYPICAL_CALLS: Readonly<Record<Situation, readonly TypicalCall[]>> = typical;

/** Of each change whose shapes transcripts can show, or that has an estimate. */
const EFFECTS = effects as Readonly<Partial<Record<string, Effects>>>;

export const ESTIMATES: ReadonlyMap<string, Estimate> = new Map(
  estimates.flatMap((estimate) => estimate.changes.map((change) => [change, estimate])),
);

const EVERY_GUARD: readonly GuardKind[] = ['rule', 'hook', 'built-in'];

/** A change that is newer than the measurement may do anything. */
export const effectsOf = (change: ChangeId): Effects =>
  EFFECTS[change] ?? { weakens: EVERY_GUARD, strengthens: EVERY_GUARD };

/** The share of all calls that a change's shapes are taken to have. Undefined where the typical calls say it. */
export function estimateOf(change: ChangeId): number | undefined {
  const perMillion = ESTIMATES.get(change)?.perMillion ?? (EFFECTS[change] ? undefined : DEFAULT_ESTIMATE);
  return perMillion === undefined ? undefined : perMillion / MILLION;
}

export const estimatedAt = (rate: number, call: Call): GeneratedCall => ({ ...call, rate, estimated: true });
