// --update-baseline: accept a run's findings, and lose nothing that people wrote or that another run needs.
import { isDeepStrictEqual } from 'node:util';
import type { BaselineEntry, Finding, Report } from '../../model/report.js';
import { diskFiles, replaceFile } from '../../support/files.js';
import { type FailOn, fails } from '../exit-status.js';
import { type Acceptance, acceptanceOf, accepts, isAbout, isOfFormat1 } from './acceptance.js';
import { type Baseline, FINDING_FIELDS, FORMAT_VERSION, parseBaseline, type Remarks } from './format.js';

const EMPTY: Baseline = { accepted: [], remarks: { above: [], byCause: new Map(), below: [], fields: {} } };

/** One entry of the file. A reason that all its findings share stands once. */
function entryOf(cause: string, own: readonly Acceptance[]): object {
  const written = own.map(({ notes }) => notes).filter((notes) => Object.keys(notes).length > 0);
  const isShared = written.every((notes) => isDeepStrictEqual(notes, written[0]));
  const release = own.some(isOfFormat1) ? undefined : own[0]?.release;
  const findings = own.map((entry) => ({
    ...Object.fromEntries(FINDING_FIELDS.map((field) => [field, entry[field as keyof Acceptance]])),
    release: entry.release === release ? undefined : entry.release,
    ...(!isShared && entry.notes),
  }));
  return { cause, release, ...(isShared && written[0]), findings };
}

function formatBaseline(accepted: readonly Acceptance[], { above, byCause, below, fields }: Remarks): string {
  const causes = [...new Set(accepted.map(({ cause }) => cause))].sort();
  const entries = causes.map((cause, i) => {
    const own = accepted.filter((entry) => entry.cause === cause).sort((a, b) => (a.id < b.id ? -1 : 1));
    const json = JSON.stringify(entryOf(cause, own), null, 2).replaceAll('\n', '\n    ');
    return [...(byCause.get(cause) ?? []), json + (i < causes.length - 1 ? ',' : '')];
  });
  const ofRemoved = [...byCause].flatMap(([cause, comments]) => (causes.includes(cause) ? [] : comments));
  const list = [...entries.flat(), ...ofRemoved, ...below].map((item) => `    ${item}\n`).join('');
  const head = JSON.stringify({ formatVersion: FORMAT_VERSION, ...fields }, null, 2).slice(0, -2);
  return [...above, `${head},\n  "accepted": [\n${list}  ]\n}\n`].join('\n');
}

export interface BaselineUpdate {
  /** How many causes the file now accepts. */
  readonly causes: number;
  readonly removed: readonly BaselineEntry[];
}

/** `report` is of a run that read this baseline, so that it knows which entries are stale. */
export function updateBaseline(file: string, report: Report, failOn: FailOn): BaselineUpdate {
  const text = diskFiles.read(file);
  const { accepted: previous, remarks } = text === undefined ? EMPTY : parseBaseline(text, file);
  const isOpen = (finding: Finding): boolean =>
    finding.counts || finding.standing === 'conditional' || fails(finding, failOn);
  const stale = new Set(report.staleBaseline.map(({ id }) => id));
  const kept = new Map(previous.flatMap((entry) => (stale.has(entry.id) ? [] : [[entry.id, entry]])));

  for (const finding of report.findings) {
    const earlier = previous.find((entry) => isAbout(entry, finding));
    const isCovered = earlier && accepts(earlier, finding, report.findings);
    // An entry of format 1 gains the fields that narrow it, when its finding is at hand to give them.
    const isNarrowed = isCovered && isOfFormat1(earlier) && finding.level === 'breaks' && !finding.conditions;
    if (isCovered ? !isNarrowed : !isOpen(finding)) continue;
    if (earlier) kept.delete(earlier.id);
    const { notes = {} } = earlier ?? {};
    kept.set(finding.id, { ...acceptanceOf(finding, report), notes });
  }
  const accepted = [...kept.values()];
  replaceFile(file, formatBaseline(accepted, remarks));
  return { causes: new Set(accepted.map(({ cause }) => cause)).size, removed: report.staleBaseline };
}
