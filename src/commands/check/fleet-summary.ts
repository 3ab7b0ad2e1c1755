// What the reports of many projects come to.
import { type CauseSummary, type Finding, KINDS, type Report } from '../../model/report.js';
import { compareReleases, RELEASES } from '../../versions/releases.js';

/** One for each cause and kind: a cause that loses a guard in two projects may only prompt in seven others. */
export function summarise(reports: readonly Report[]): CauseSummary[] {
  const met = new Map<string, { findings: [Finding, ...Finding[]]; projects: Set<string> }>();
  for (const { project, findings } of reports)
    for (const finding of findings.filter(({ counts }) => counts)) {
      const key = `${finding.cause} ${finding.kind}`;
      const known = met.get(key);
      known?.findings.push(finding);
      met.set(key, {
        findings: known?.findings ?? [finding],
        projects: (known?.projects ?? new Set<string>()).add(project),
      });
    }
  return [...met.values()]
    .map(({ findings, projects }): CauseSummary => {
      const [{ cause, kind, release, title, remedy, examples }] = findings;
      const managed = findings.flatMap(({ source }) => (source?.scope === 'managed' ? source : []));
      const distinct = [...new Map(managed.map((source) => [source.text, source])).values()];
      return { cause, kind, release, title, remedy, example: examples[0], managed: distinct, projects: [...projects] };
    })
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.projects.length - a.projects.length);
}

const isSafe = ({ from, target }: Report, release: string): boolean =>
  compareReleases(release, from) >= 0 &&
  !!target?.unsafe.every(
    ({ first, last }) => compareReleases(release, first) < 0 || compareReleases(release, last) > 0,
  );

/** The newest release up to `to` that takes no project back, and breaks none. */
export const safeForAll = (reports: readonly Report[], to: string): string | undefined =>
  RELEASES.findLast(
    (release) => compareReleases(release, to) <= 0 && reports.every((report) => isSafe(report, release)),
  );
