import { type AnyReport, type Finding, KINDS, type Kind, type Report } from '../model/report.js';
import { InputError } from '../support/errors.js';

export const EXIT = { clean: 0, finding: 1, badInput: 2, incomplete: 3 } as const;

/** Whatever counts, and an incomplete answer. */
const ANY = 'any';
export type FailOn = readonly (Kind | typeof ANY | 'none' | 'incomplete')[];

/** These are no breaks, so whoever names one is asking for what is only worth knowing. */
const HARMLESS: readonly string[] = ['newly-active', 'newly-allowed', 'reporting-only'];

export function failOnNamed(words: readonly string[]): FailOn {
  if (!Array.isArray(words)) throw new InputError('The kinds that fail must be a list.');
  return words.flatMap((word): FailOn => {
    const name = String(word).trim().replace(/[ _]/g, '-');
    if (name === 'none') return [];
    const kind = name === 'incomplete' ? 'unknown' : ([...KINDS, ANY] as const).find((known) => known === name);
    if (!kind) throw new InputError(`"${word}" is not a kind. Choose from ${KINDS.join(', ')}, any, none.`);
    return [kind];
  });
}

/** Whether a finding fails the run, with the kinds as `failOnNamed` gives them. */
export function fails({ counts, kinds, level, standing }: Finding, failOn: FailOn): boolean {
  if (counts) return failOn.includes(ANY) || kinds.some((kind) => kind !== 'unknown' && failOn.includes(kind));
  const isAskedFor = kinds.some((kind) => HARMLESS.includes(kind) && failOn.includes(kind));
  return isAskedFor && level === 'worth-knowing' && standing === 'minor';
}

function statusOfOne({ findings, incomplete }: Report, failOn: FailOn): number {
  if (findings.some((finding) => fails(finding, failOn))) return EXIT.finding;
  const failsIncomplete = failOn.includes(ANY) || failOn.includes('unknown');
  return incomplete.length > 0 && failsIncomplete ? EXIT.incomplete : EXIT.clean;
}

/**
 * `failOn` chooses the kinds that fail; `unknown` among them stands for an incomplete answer. Of many projects,
 * a finding outranks a project that could not be read, which outranks an incomplete answer.
 */
export function exitStatus(report: AnyReport, failOn: FailOn = [ANY]): number {
  const kinds = failOnNamed(failOn);
  if (!('projects' in report)) return statusOfOne(report, kinds);
  const statuses = [
    ...report.projects.map((one) => statusOfOne(one, kinds)),
    ...report.failures.map(() => EXIT.badInput),
  ];
  return [EXIT.finding, EXIT.badInput, EXIT.incomplete].find((status) => statuses.includes(status)) ?? EXIT.clean;
}
