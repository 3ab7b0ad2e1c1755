// Findings that a team has accepted.

import type { BaselineEntry, Finding } from '../../model/report.js';
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import type { Analysis } from '../analyse.js';
import { type Acceptance, accepts, isAbout } from './acceptance.js';
import { couldMeet } from './reach.js';

export const BASELINE_FILE = '.cc-upgrade-check-baseline.json';

export const baselinePath = (project: string, file?: string): string =>
  file ? path.resolve(file) : path.join(project, BASELINE_FILE);

/** A file that was asked for by name must exist; the project's own need not. */
export async function acceptedIn(project: string, file?: string | false): Promise<Acceptance[]> {
  if (file === false) return [];
  const target = baselinePath(project, file);
  const text = diskFiles.read(target);
  if (text === undefined && file) throw new InputError(`${file}: no such baseline. Create it with --update-baseline.`);
  return text === undefined ? [] : (await import('./format.js')).parseBaseline(text, target).accepted;
}

/** An entry is stale when the analysis could have met its finding, and did not. Without one, none is. */
export function applyBaseline(
  findings: readonly Finding[],
  entries: readonly Acceptance[],
  analysis?: Analysis,
): { findings: Finding[]; stale: BaselineEntry[] } {
  const isAccepted = (finding: Finding): boolean =>
    finding.standing !== 'elsewhere' && entries.some((entry) => accepts(entry, finding, findings));
  const unmet = entries.filter((entry) => !findings.some((finding) => isAbout(entry, finding)));
  return {
    findings: findings.map((finding) =>
      isAccepted(finding) ? { ...finding, counts: false, standing: 'accepted' } : finding,
    ),
    stale: (analysis && unmet.length > 0 ? unmet.filter(couldMeet(analysis)) : []).map(
      ({ id, kind, cause, source, reason }) => ({ id, kind, cause, source, reason }),
    ),
  };
}
