import { locationOf } from '../../compare/sources.js';
import type { Report, SourceRef, Unchecked } from '../../model/report.js';
import { groupBy } from '../../support/groups.js';
import { leadLines, verdictOf } from '../headline.js';
import { type Group, groupsOf, restLine, TITLES } from '../sections.js';
import {
  checkedLine,
  counted,
  elsewhereOf,
  KIND_NAMES,
  listed,
  outcomeOf,
  releasesOf,
  transitionOf,
} from '../wording.js';
import { KIND_STYLES, writeInALine, writeInBrief, writeInFull } from './findings.js';
import { clipped, Page, type StyledText, type TextOptions } from './page.js';
import { writeVerification } from './verification.js';

/** How much of a report is spelt out. */
interface Detail {
  /** How many changes are shown in full; the rest are brief. */
  readonly inFull: number;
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

function writeChanges(page: Page, report: Report, groups: readonly Group[], inFull: number): void {
  for (const group of groups.slice(0, inFull)) writeInFull(page, group, report);
  for (const [kind, rest] of groupBy(groups.slice(inFull), ([first]) => first.kind)) {
    page.gap();
    page.write([[`${inFull > 0 ? 'ALSO ' : ''}${KIND_NAMES[kind].toUpperCase()}`, KIND_STYLES[kind]]]);
    for (const group of rest) writeInBrief(page, group, report);
  }
}

/** When nothing is certain to break, what may is the report's subject. */
function writeConditional(page: Page, report: Report, { inFull, entries }: Detail): void {
  const groups = groupsOf(report, 'conditional');
  const room = report.status === 'changed' ? 0 : 2;
  const full = page.options.verbose ? inFull : Math.min(inFull, room);
  section(page, TITLES.conditional, groups, Math.max(entries, full), (group) =>
    groups.indexOf(group) < full ? writeInFull(page, group, report) : writeInBrief(page, group, report),
  );
}

/** Announced changes that are not modelled share the few lines, since they too fail nothing. */
function writeWorthKnowing(page: Page, report: Report, { entries }: Detail): void {
  const { notes } = report;
  const groups = groupsOf(report, 'worth-knowing');
  const shown = groups.slice(0, notes.length > 0 ? entries - 1 : entries);
  const noted = notes.slice(0, entries - shown.length);
  if (shown.length + noted.length > 0) {
    page.gap();
    page.write([[TITLES['worth-knowing'], 'bold']]);
  }
  for (const group of shown) writeInALine(page, group);
  for (const { release, summary } of noted) {
    const more = notes.length > noted.length && summary === noted.at(-1)?.summary;
    const aside = more ? ` (not modelled, like ${notes.length - noted.length} more)` : ' (not modelled)';
    page.write([clipped(`${release.padEnd(7)}  ${summary}`, page.width - 2 - aside.length), [aside, 'dim']], {
      indent: 2,
    });
  }
  const rest = restLine(report, shown.length);
  if (rest) page.write([[rest, 'dim']]);
}

function writeAllThatDoesNotCount(page: Page, report: Report): void {
  for (const name of ['worth-knowing', 'rare', 'accepted', 'elsewhere'] as const)
    section(page, TITLES[name], groupsOf(report, name), Number.POSITIVE_INFINITY, (group) => {
      writeInFull(page, group, report);
      if (name === 'elsewhere') page.write([['Only:', 'dim'], ` ${elsewhereOf(group[0], report)}`], { indent: 2 });
    });
  section(page, TITLES.notes, report.notes, Number.POSITIVE_INFINITY, ({ release, summary }) =>
    page.write(`${release}  ${summary}`, { indent: 2, hang: 2 }),
  );
}

/** A skill or an agent still loads without its hooks. */
const allOf = ({ file }: SourceRef): string => (file.endsWith('.md') ? 'all its hooks' : 'the whole file');

function uncheckedLine(alike: readonly [Unchecked, ...Unchecked[]]): string {
  const [{ hook, reason }] = alike;
  const calls = alike.reduce((sum, { calls }) => sum + calls, 0);
  const others = alike.length > 1 ? ` and ${alike.length - 1} more` : '';
  return `${counted(calls, 'call')}: ${hook ? `the hook at ${locationOf(hook)}${others}: ` : ''}${reason}`;
}

function writeInformation(page: Page, report: Report, { entries }: Detail): void {
  const { verbose } = page.options;
  const item = (spans: string | readonly StyledText[]): void => page.write(spans, { indent: 2, hang: 2 });
  const short = (text: string, lines = 1): string => (verbose ? text : clipped(text, (page.width - 6) * lines));

  section(page, TITLES.brokenGuards, report.brokenGuards, Math.max(entries, 3), ({ source, problem, remedy }) =>
    item([[locationOf(source), 'dim'], ` ${problem} ${remedy}`]),
  );
  const told = new Set(report.brokenGuards.map(({ source }) => locationOf(source)));
  const ignored = report.ignored.filter(
    ({ source, extent }) => verbose || extent !== 'file' || !told.has(locationOf(source)),
  );
  section(page, TITLES.ignored, ignored, Math.max(entries, 2), ({ source, extent, reason, on }) =>
    item([
      [locationOf(source), 'dim'],
      // A setting may be in force, and be why something else is not loaded.
      extent === 'entry' && source.type === 'setting'
        ? ` ${short(source.text)}, on ${listed(on)}: ${reason}`
        : ` ${listed(on)} ${on.length > 1 ? 'drop' : 'drops'} ${extent === 'file' ? allOf(source) : short(source.text)}: ${reason}`,
    ]),
  );
  section(page, TITLES.avoid, report.target?.avoid ?? [], entries, (detour) => {
    page.row(2, `${releasesOf(detour)}  ${detour.title}`, '');
    page.row(4, detour.example.text, [transitionOf(detour.example), 'dim']);
  });
  section(page, TITLES.staleBaseline, report.staleBaseline, Math.max(entries, 3), ({ cause, source }) =>
    item(short([cause, source].filter(Boolean).join(': '))),
  );
  section(
    page,
    TITLES.unchecked,
    [...groupBy(report.unchecked, ({ reason }) => reason).values()],
    Math.max(entries, 2),
    (alike) => item(short(uncheckedLine(alike), 3)),
  );
}

/** Each call that was asked about by name, or every call when the unchanged are kept. */
function writeCalls(page: Page, { calls, checked }: Report): void {
  const isWhole = checked.calls.given > 0 || checked.listsAll;
  section(page, 'Calls', isWhole ? calls : [], calls.length, ({ text, timeline }) =>
    page.row(2, text, [
      timeline.map((step, i) => `${outcomeOf(step)}${i > 0 ? ` in ${step.since}` : ''}`).join(' → '),
      'dim',
    ]),
  );
}

function layOut(report: Report, detail: Detail, options: TextOptions): Page {
  const page = new Page(options);
  writeVerdict(page, report);
  writeChanges(page, report, groupsOf(report, 'counts'), detail.inFull);
  writeConditional(page, report, detail);
  writeInformation(page, report, detail);
  if (options.verbose) writeAllThatDoesNotCount(page, report);
  else writeWorthKnowing(page, report, detail);
  page.gap();
  const accepted = groupsOf(report, 'accepted').length;
  const baseline = accepted > 0 ? ` The baseline accepts ${counted(accepted, 'change')}.` : '';
  page.write([[checkedLine(report) + baseline, 'dim']]);
  for (const warning of report.warnings) page.write([[warning, 'yellow']]);
  if (!options.verbose && report.status === 'changed')
    page.write([["Next: fix for a patch, explain '<call>' for one call, --verbose for all of it.", 'dim']]);
  return page;
}

/** Fullest first. */
const DETAILS: readonly Detail[] = [
  { inFull: 8, entries: 4 },
  { inFull: 5, entries: 3 },
  { inFull: 3, entries: 3 },
  { inFull: 3, entries: 2 },
  { inFull: 1, entries: 2 },
];

/** A small setup's report aims at 80 lines, and a large one's at 160. Every change that counts is named all the same. */
function fitted(report: Report, options: TextOptions): Page {
  const { rules, hooks, calls } = report.checked;
  const maxLines = Math.min(78 + 3 * Math.max(rules + hooks + calls.given - 5, 0), 160);
  let page = new Page(options);
  for (const detail of DETAILS) {
    page = layOut(report, detail, options);
    if (page.lines.length <= maxLines) break;
  }
  return page;
}

export function renderText(report: Report, options: TextOptions = {}): string {
  const everything = { inFull: Number.POSITIVE_INFINITY, entries: Number.POSITIVE_INFINITY };
  const page = options.verbose ? layOut(report, everything, options) : fitted(report, options);
  if (report.verification) writeVerification(page, report, report.verification);
  else writeCalls(page, report);
  return page.toString();
}
