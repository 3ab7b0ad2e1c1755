import { locationOf } from '../../compare/sources.js';
import type { Example, Finding, Kind, Report } from '../../model/report.js';
import { CHANGES } from '../../versions/data.generated.js';
import { frequencyOf } from '../frequency.js';
import type { Group } from '../sections.js';
import { answersOf, counted, kindNameOf, remedyOf, transitionOf } from '../wording.js';
import { clipped, type Page, type Style } from './page.js';

export const KIND_STYLES: Readonly<Record<Kind, Style>> = {
  'guard-lost': 'red',
  'stops-working': 'red',
  'newly-blocked': 'yellow',
  'newly-prompts': 'yellow',
  'newly-active': 'cyan',
  'newly-allowed': 'cyan',
  'reporting-only': 'cyan',
  unknown: 'magenta',
};

/** Up to this length an example is shown whole, so that it can be pasted into `explain`. */
const MAX_WHOLE = 240;
const SOURCES_SHOWN = 3;
/** In fewer columns, a title has no room for more beside it. */
const ROOMY = 90;

export function writeExamples(page: Page, examples: readonly Example[], indent: number): void {
  const width = Math.max(...examples.map(({ text }) => text.length));
  for (const example of examples) page.row(indent, example.text, [transitionOf(example), 'bold'], width, MAX_WHOLE);
}

function writeEvidence(page: Page, finding: Finding, examples: number): void {
  const { verbose } = page.options;
  const related = verbose
    ? finding.related
    : finding.related.filter(({ text }) => !text.startsWith('allow ')).slice(0, 1);
  for (const source of [finding.source ?? [], related].flat())
    page.row(2, source.text || 'this file', [locationOf(source), 'dim']);
  for (const condition of finding.conditions?.slice(0, verbose ? undefined : 1) ?? [])
    page.write(`If the hook at ${locationOf(condition.hook)} ${answersOf(condition)}:`, { indent: 2 });
  writeExamples(page, finding.examples.slice(0, examples), 4);
}

/** A change in full: the user's rules and hooks, example calls, why, and the remedy. */
export function writeInFull(page: Page, group: Group, report: Report): void {
  const [first] = group;
  const { verbose } = page.options;
  page.gap();
  page.write(
    [[kindNameOf(first).toUpperCase(), KIND_STYLES[first.kind]], ` in ${first.release}: `, [first.title, 'bold']],
    { hang: 2 },
  );
  const shown = verbose ? group : group.slice(0, SOURCES_SHOWN);
  const examples = group.length > 1 ? 1 : 2;
  for (const finding of shown) writeEvidence(page, finding, verbose ? finding.examples.length : examples);
  if (shown.length < group.length)
    page.write([[`and ${counted(group.length - shown.length, 'more rule or hook', 'more rules and hooks')}`, 'dim']], {
      indent: 2,
    });
  const note = (name: string, text?: string): void => {
    if (text) page.write([[name, 'dim'], ` ${text}`], { indent: 2, hang: name.length + 1 });
  };
  note('Met:', frequencyOf(group, report));
  note(
    'Why:',
    first.explanation +
      (first.announced === null && Object.hasOwn(CHANGES, first.cause) ? ' We found no changelog entry for it.' : ''),
  );
  note('Fix:', remedyOf(group));
  if (verbose) note('Id: ', first.cause);
}

/** A change in two lines: its title, then one example and where it is written. */
export function writeInBrief(page: Page, group: Group, report: Report): void {
  const [{ release, title, source, examples, undoneIn }] = group;
  const [example] = examples;
  const others = group.length > 1 ? ` +${group.length - 1}` : '';
  const where = source && `${locationOf(source).replace(/^\.claude\//, '')}${others}`;
  const aside = [frequencyOf(group, report), undoneIn && `undone in ${undoneIn}`].filter(Boolean).join('; ');
  page.row(2, `${release.padEnd(7)}  ${title}`, [page.width >= ROOMY ? aside : '', 'dim']);
  if (example) page.row(11, example.text, [[transitionOf(example), where].filter(Boolean).join('  '), 'dim']);
}

/** A change in one line. */
export function writeInALine(page: Page, group: Group): void {
  const [{ release, title }] = group;
  const made = group.reduce((sum, { history }) => sum + (history?.count ?? 0), 0);
  const aside = made > 0 ? ` (${counted(made, 'call')} of yours)` : '';
  page.write([clipped(`${release.padEnd(7)}  ${title}`, page.width - 2 - aside.length), [aside, 'dim']], { indent: 2 });
}
