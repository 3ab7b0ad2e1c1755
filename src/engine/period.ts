import type { PeriodData } from '../model/changelog-data.js';
import type { Behaviour, ChangeId } from '../versions/behaviour.js';

export type Period = PeriodData<ChangeId>;

/** Whether a release lies in a period. With none, it does not. */
export function holds(period: Period | undefined, behaviour: Behaviour): boolean {
  if (period === undefined || period === true) return period === true;
  const { since, until } = period;
  return !(until && behaviour.has(until)) && (!since || behaviour.has(since));
}
