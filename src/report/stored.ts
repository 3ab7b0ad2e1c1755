// Schema 1 has gained fields. A report that was stored without them is still read.
import type { AnyReport, Report } from '../model/report.js';

function completed(report: Report): Report {
  if (report.caveats) return report;
  return {
    ...report,
    caveats: [],
    findings: report.findings.map((finding) => ({ ...finding, level: finding.counts ? 'breaks' : 'worth-knowing' })),
    checked: { ...report.checked, partlyCompared: [], strict: true },
  };
}

export function withAllFields(report: AnyReport): AnyReport {
  if (!('projects' in report)) return completed(report);
  const summary = report.summary.map((cause) => ({ ...cause, managed: cause.managed ?? [] }));
  return { ...report, summary, projects: report.projects.map(completed) };
}
