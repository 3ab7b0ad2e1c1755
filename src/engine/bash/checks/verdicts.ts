import type { ChangeId } from '../../../versions/behaviour.js';
import type { Context, Verdict } from '../../types.js';

export const safetyPrompt = (detail: string): Verdict => ({ outcome: 'ask', step: 'safety-check', detail });

export const ifDenied = (verdict: Verdict | undefined): Verdict | undefined =>
  verdict?.outcome === 'deny' ? verdict : undefined;

/** A verdict that counts only while a change holds. */
export const when = (verdict: Verdict | undefined, change: ChangeId, { behaviour }: Context): Verdict | undefined =>
  verdict && behaviour.has(change) ? verdict : undefined;

/** The verdict on the first item that gets one. */
export function firstVerdict<T>(items: readonly T[], judge: (item: T) => Verdict | undefined): Verdict | undefined {
  for (const item of items) {
    const verdict = judge(item);
    if (verdict) return verdict;
  }
  return undefined;
}
