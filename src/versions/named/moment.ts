const HOUR_MS = 3_600_000;
const HOURS_IN = { h: 1, d: 24, w: 7 * 24 };
const AGE = /^(\d{1,5})\s*([hdw])$/;
/** Only the ISO form, as 01/02/2026 is two different days. */
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/;

export const MOMENT_ADVICE = 'Write a date like 2026-12-01, or an age like 30d.';

/** Reads an age (`12h`, `14d`, `2w`) or a date. Undefined for anything else, and for a day that the calendar lacks. */
export function parseMoment(text: string): Date | undefined {
  const [, amount, unit] = AGE.exec(text.trim()) ?? [];
  if (amount) return new Date(Date.now() - Number(amount) * HOURS_IN[unit as keyof typeof HOURS_IN] * HOUR_MS);
  const [written = '', day] = DATE.exec(text.trim()) ?? [];
  const moment = new Date(written);
  if (!day || Number.isNaN(moment.getTime())) return undefined;
  // Date takes 31 February for 3 March.
  return new Date(day).toISOString().startsWith(day) ? moment : undefined;
}
