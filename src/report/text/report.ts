import { locationOf } from '../../compare/sources.js';
import type { Report } from '../../model/report.js';
import {
  answersOf,
  checkedLine,
  counted,
  elsewhereOf,
  groupsOf,
  KIND_NAMES,
  leadLines,
  listed,
  outcomeOf,
  releasesOf,
  TITLES,
  transitionOf,
  verdictOf,
} from '../wording.js';
import { type Group, KIND_STYLES, writeInBrief, writeInFull } from './findings.js';
import { clipped, Page, type Span, type TextOptions } from './page.js';
import { writeVerification } from './verification.js';

/** How much of a report is spelt out. */
interface Detail {
  /** How many changes are shown in full; the rest are brief. */
  readonly inFull: number;
  readonly briefTitles: boolean;
  /** The most entries in a section that is for information. */
  readonly entries: number;
}

const STATUS_STYLES = { changed: 'red', incomplete: 'yellow', unchanged: 'green' } as const;

function section<T>(page: Page, title: string, items: readonly T[], most: number, write: (item: T) => void): void {
  if (items.length === 0) return;
  page.gap();
  const rest = items.length - most;
  page.write([
    [title, 'bold'],
    [rest > 0 ? ` (${most} of ${items.length})` : '', 'dim'],
  ]);
  items.slice(0, most).forEach(write);
}

function writeVerdict(page: Page, report: Report): void {
  page.write([
    [`Claude Code ${report.from} → ${report.to}: `, 'bold'],
    [verdictOf(report), STATUS_STYLES[report.status]],
  ]);
  for (const line of leadLines(report)) page.write(line);
}

function writeCounting(page: Page, report: Report, groups: readonly Group[], detail: Detail): void {
  for (const group of groups.slice(0, detail.inFull)) writeInFull(page, group, report);
  const rest = groups.slice(detail.inFull);
  for (const kind of new Set(rest.map(([first]) => first.kind))) {
    page.gap();
    page.write([[`${detail.inFull > 0 ? 'ALSO ' : ''}${KIND_NAMES[kind].toUpperCase()}`, KIND_STYLES[kind]]]);
    for (const group of rest) if (group[0].kind === kind) writeInBrief(page, group, report, detail.briefTitles);
  }
}

function writeInformation(page: Page, report: Report, { entries }: Detail): void {
  const { verbose } = page.options;
  const few = verbose ? entries : Math.min(entries, 3);
  const item = (spans: string | readonly Span[]): void => page.write(spans, { indent: 2, hang: 2 });
  const short = (text: string, lines = 1): string => (verbose ? text : clipped(text, (page.width - 6) * lines));

  section(page, TITLES.conditional, groupsOf(report, 'conditional'), Math.max(entries, 3), (group) => {
    const condition = group[0].conditions?.[0];
    if (verbose) return writeInFull(page, group, report);
    writeInBrief(page, group, report, true);
    if (condition) page.write(`if the hook at ${locationOf(condition.hook)} ${answersOf(condition)}`, { indent: 11 });
  });
  section(page, TITLES.brokenGuards, report.brokenGuards, Math.max(entries, 3), ({ source, problem, remedy }) =>
    item([[locationOf(source), 'dim'], ` ${problem} ${remedy}`]),
  );
  section(page, TITLES.ignored, report.ignored, Math.max(entries, 2), ({ source, extent, reason, on }) =>
    item([
      [locationOf(source), 'dim'],
      // A setting may be in force, and be why something else is not loaded.
      extent === 'entry' && source.type === 'setting'
        ? ` ${short(source.text)}, on ${listed(on)}: ${reason}`
        : ` ${listed(on)} ${on.length > 1 ? 'drop' : 'drops'} ${extent === 'file' ? 'the whole file' : short(source.text)}: ${reason}`,
    ]),
  );
  section(page, TITLES.avoid, report.target?.avoid ?? [], entries, (detour) =>
    page.row(2, `${releasesOf(detour)}  ${detour.example.text}`, [transitionOf(detour.example), 'dim']),
  );
  section(page, TITLES.elsewhere, groupsOf(report, 'elsewhere'), few, (group) => {
    const [finding] = group;
    if (verbose) writeInFull(page, group, report);
    item(short(`${elsewhereOf(finding, report)}: ${finding.title} (${finding.release})`, entries > 3 ? 2 : 1));
  });
  section(page, TITLES['built-in'], groupsOf(report, 'built-in'), few, (group) =>
    verbose ? writeInFull(page, group, report) : item(short(`${group[0].release}  ${group[0].title}`)),
  );
  if (verbose)
    section(page, TITLES.accepted, groupsOf(report, 'accepted'), entries, (group) => writeInFull(page, group, report));
  section(page, TITLES.staleBaseline, report.staleBaseline, Math.max(entries, 3), ({ cause, source }) =>
    item(short([cause, source].filter(Boolean).join(': '))),
  );
  section(page, TITLES.notes, report.notes, few, ({ release, summary }) =>
    item(short(`${release}  ${summary}`, entries > 3 ? 2 : 1)),
  );
  section(page, TITLES.unchecked, report.unchecked, Math.max(entries, 2), ({ reason, calls, hook }) =>
    item(short(`${counted(calls, 'call')}: ${hook ? `the hook at ${locationOf(hook)}: ` : ''}${reason}`, 3)),
  );
}

/** Each call that was asked about by name, or every call when the unchanged are kept. */
function writeCalls(page: Page, { calls, checked }: Report): void {
  const isWhole = checked.calls.given > 0 || calls.some(({ changed }) => !changed);
  section(page, 'Calls', isWhole ? calls : [], calls.length, ({ text, timeline }) =>
    page.row(2, text, [
      timeline.map((step, i) => `${outcomeOf(step)}${i > 0 ? ` in ${step.since}` : ''}`).join(' → '),
      'dim',
    ]),
  );
}

function layOut(report: Report, groups: readonly Group[], detail: Detail, options: TextOptions): Page {
  const page = new Page(options);
  writeVerdict(page, report);
  writeCounting(page, report, groups, detail);
  writeInformation(page, report, detail);
  page.gap();
  page.write([[checkedLine(report), 'dim']]);
  const accepted = report.findings.filter(({ standing }) => standing === 'accepted').length;
  if (accepted > 0) page.write([[`The baseline accepts ${counted(accepted, 'finding')}.`, 'dim']]);
  for (const warning of report.warnings) page.write([[warning, 'yellow']]);
  if (!options.verbose && report.findings.length > accepted)
    page.write([
      [
        `Next: --verbose for all of it, explain '<call>' for one call${groups.length > 0 ? ', fix for a patch' : ''}.`,
        'dim',
      ],
    ]);
  return page;
}

/** A small setup's report fits in 80 lines, and a large one's in 160. Detail goes first from what matters least. */
function fitted(report: Report, groups: readonly Group[], options: TextOptions): Page {
  const { rules, hooks, calls } = report.checked;
  const maxLines = Math.min(78 + 3 * Math.max(rules + hooks + calls.given - 5, 0), 160);
  const urgent = Math.min(groups.filter(([first]) => first.kind === 'guard-lost' || first.history).length, 8);
  const fewestInFull = Math.min(Math.max(urgent, 2), groups.length);
  const roomy = { briefTitles: true, entries: 5 };
  const attempts: Detail[] = [
    ...(groups.length <= 8 ? [{ ...roomy, inFull: groups.length }] : []),
    ...[8, 6, 4, 3].filter((n) => n > fewestInFull).map((inFull) => ({ briefTitles: true, entries: 2, inFull })),
    { briefTitles: true, entries: 2, inFull: fewestInFull },
    { briefTitles: false, entries: 2, inFull: Math.max(fewestInFull, 3) },
    { briefTitles: false, entries: 1, inFull: fewestInFull },
  ];
  for (const detail of attempts) {
    const page = layOut(report, groups, detail, options);
    if (page.lines.length <= maxLines) return page;
  }
  return layOut(report, groups, { briefTitles: false, entries: 1, inFull: Math.max(Math.min(urgent, 4), 1) }, options);
}

export function renderText(report: Report, options: TextOptions = {}): string {
  const groups = groupsOf(report, 'counts');
  const everything = { inFull: groups.length, briefTitles: true, entries: Number.POSITIVE_INFINITY };
  const page = options.verbose ? layOut(report, groups, everything, options) : fitted(report, groups, options);
  if (report.verification) writeVerification(page, report, report.verification);
  else writeCalls(page, report);
  return page.toString();
}
