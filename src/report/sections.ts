// Which part of a report each finding goes in.

import type { Finding, Report } from '../model/report.js';
import { groupBy } from '../support/groups.js';
import { counted, number } from './wording.js';

/** Findings with one cause. People read them as one change. */
export type Group = readonly [Finding, ...Finding[]];

/** The parts of a report that hold findings, in their order. */
export const SECTIONS = ['counts', 'conditional', 'worth-knowing', 'rare', 'accepted', 'elsewhere'] as const;

export type Section = (typeof SECTIONS)[number];

function sectionOf({ standing, level }: Finding): Section {
  if (standing !== 'minor' && standing !== 'built-in') return standing;
  return level === 'rare' ? 'rare' : 'worth-knowing';
}

/** A cause that breaks something is not listed again among those that matter less. */
export function groupsOf({ findings }: Report, section: Section): Group[] {
  const isLesser = section === 'worth-knowing' || section === 'rare';
  const isAbove = (finding: Finding): boolean => SECTIONS.indexOf(sectionOf(finding)) < SECTIONS.indexOf(section);
  const shown = new Set(isLesser ? findings.filter(isAbove).map(({ cause }) => cause) : []);
  const own = findings.filter((finding) => sectionOf(finding) === section && !shown.has(finding.cause));
  return [...groupBy(own, ({ cause }) => cause).values()];
}

/** The headings of a report: one for each section, then one for each of its other lists. */
export const TITLES = {
  counts: 'What breaks',
  conditional: 'Depends on an answer that is unknown',
  accepted: 'Accepted in the baseline',
  'worth-knowing': 'Worth knowing',
  rare: 'Rare spellings',
  elsewhere: 'If you also run…',
  brokenGuards: 'Guards that work on neither release',
  ignored: 'Not loaded',
  avoid: 'Releases to avoid on the way',
  staleBaseline: 'Stale baseline entries',
  notes: 'Announced, but not modelled',
  unchecked: 'Could not be checked',
} as const;

/** One line for the changes that the report does not name, given how many it `names` of those worth knowing. */
export function restLine(report: Report, names: number): string | undefined {
  const named = (['counts', 'conditional', 'accepted', 'worth-knowing'] as const).flatMap((section) =>
    groupsOf(report, section),
  );
  const more = groupsOf(report, 'worth-knowing').length - names;
  const others = report.checked.changes - new Set(named.map(([{ cause }]) => cause)).size;
  const isOpen = others > 0 && !report.checked.strict && report.checked.calls.given === 0;
  const parts = [
    more > 0 && `${number(more)} more worth knowing (--verbose)`,
    isOpen &&
      `${counted(others, 'other change touches', 'other changes touch')} nothing here, or rare spellings (--strict)`,
  ].filter((part) => typeof part === 'string');
  return parts.length > 0 ? `${parts.join('; ')}.` : undefined;
}
