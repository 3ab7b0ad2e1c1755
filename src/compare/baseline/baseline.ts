// Findings that a team has accepted.
import path from 'node:path';
import type { BaselineEntry, Finding, Report } from '../../model/report.js';
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';

export const BASELINE_FILE = '.cc-upgrade-check-baseline.json';

export const baselinePath = (project: string, file?: string): string =>
  file ? path.resolve(file) : path.join(project, BASELINE_FILE);

/** Empty when there is no such file. */
export async function readBaseline(file: string): Promise<BaselineEntry[]> {
  const text = diskFiles.read(file);
  return text === undefined ? [] : (await import('./format.js')).parseBaseline(text, file);
}

/** A file that was asked for by name must exist; the project's own need not. */
export async function acceptedIn(project: string, file?: string | false): Promise<BaselineEntry[]> {
  if (file && !diskFiles.kind(file))
    throw new InputError(`${file}: no such baseline. Create it with --update-baseline.`);
  return file === false ? [] : readBaseline(baselinePath(project, file));
}

const canBeAccepted = ({ standing }: Finding): boolean => ['counts', 'conditional', 'accepted'].includes(standing);

export function applyBaseline(
  findings: readonly Finding[],
  entries: readonly BaselineEntry[],
): { findings: Finding[]; stale: BaselineEntry[] } {
  const accepted = new Set(entries.map(({ id }) => id));
  const found = new Set(findings.map(({ id }) => id));
  return {
    findings: findings.map((finding) =>
      accepted.has(finding.id) && canBeAccepted(finding)
        ? { ...finding, counts: false, standing: 'accepted' }
        : finding,
    ),
    stale: entries.filter(({ id }) => !found.has(id)),
  };
}

/** The entries that accept a report as it stands. What people wrote in the previous ones is kept. */
export function entriesAccepting(
  { findings }: Report,
  previous: readonly BaselineEntry[],
  { keepStale = false } = {},
): BaselineEntry[] {
  const written = new Map(previous.map((entry) => [entry.id, entry]));
  const entries = new Map(keepStale ? written : []);
  for (const { id, kind, cause, source } of findings.filter(canBeAccepted))
    entries.set(id, { ...written.get(id), id, kind, cause, source: source?.text });
  return [...entries.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
