import { KINDS, type Kind, type Report } from '../model/report.js';

export const EXIT = { clean: 0, finding: 1, badInput: 2, incomplete: 3 } as const;

/** `failOn` chooses the kinds that fail; `unknown` among them stands for an incomplete answer. */
export function exitStatus({ findings, incomplete }: Report, failOn: readonly Kind[] = KINDS): number {
  const fails = (kind: Kind): boolean => kind !== 'unknown' && failOn.includes(kind);
  if (findings.some(({ counts, kinds }) => counts && kinds.some(fails))) return EXIT.finding;
  return incomplete.length > 0 && failOn.includes('unknown') ? EXIT.incomplete : EXIT.clean;
}

/** A finding outranks a project that could not be read, which outranks an incomplete answer. */
export const worstStatus = (statuses: readonly number[]): number =>
  [EXIT.finding, EXIT.badInput, EXIT.incomplete].find((status) => statuses.includes(status)) ?? EXIT.clean;
