// What `verify` adds to a report: the real releases' answers.
import type { Observed, Report, Verification } from '../../model/report.js';
import { counted, outcomeName, transitionOf } from '../wording.js';
import type { Page } from './page.js';

const MOST_ROWS = 12;

const labelOn = ({ reported, ...outcomes }: Observed, side: 'from' | 'to'): string =>
  reported?.[side] === false ? `${outcomes[side]}-unreported` : outcomes[side];

function outcomesOf(observed: Observed): string {
  const [before, after] = [labelOn(observed, 'from'), labelOn(observed, 'to')];
  const releases = observed.steps?.map(({ since }) => since).join(', ');
  const outcomes = before === after ? `${outcomeName(before)} on both` : transitionOf({ before, after });
  return outcomes + (releases ? ` in ${releases}` : '') + (observed.agrees ? ', as predicted' : '');
}

function writeSome<T>(page: Page, items: readonly T[], write: (item: T) => void): void {
  const shown = page.options.verbose ? items : items.slice(0, MOST_ROWS);
  shown.forEach(write);
  if (shown.length < items.length) page.write([[`and ${items.length - shown.length} more`, 'dim']], { indent: 2 });
}

function writeDisagreements(page: Page, { disagreements }: Verification): void {
  if (disagreements.length === 0) return;
  page.gap();
  page.write([['The prediction was wrong', 'red'], '. The findings above follow the real releases.']);
  writeSome(page, disagreements, ({ call, release, predicted, observed }) =>
    page.row(2, call, [`${release}: ${outcomeName(observed)}, predicted ${outcomeName(predicted)}`, 'bold']),
  );
  page.write('Please look these scenarios over and attach them to a bug report:', { indent: 2 });
  for (const { scenario, reproduces } of disagreements)
    if (scenario)
      page.write([scenario, [reproduces ? '' : ' (does not show it without your files)', 'dim']], { indent: 4 });
}

function summaryOf({ from, to }: Report, { asked, skipped, changed, agreed, unknown }: Verification): string {
  const tally = `${changed} changed, ${agreed} ended as predicted${unknown > 0 ? `, ${unknown} unknown` : ''}`;
  const rest = skipped > 0 ? ` ${counted(skipped, 'more was', 'more were')} left out: see --max-calls.` : '';
  return `Asked the real ${from} and ${to} about ${counted(asked, 'call')}: ${tally}.${rest}`;
}

/** For the formats that have no section for it: the summary and each disagreement, among the warnings. */
export function withVerificationNotes(report: Report): Report {
  const { verification, warnings } = report;
  if (!verification) return report;
  const wrong = verification.disagreements
    .slice(0, MOST_ROWS)
    .map(({ call, release, observed, predicted }) => `${call} on ${release}: ${observed}, but predicted ${predicted}.`);
  return { ...report, warnings: [summaryOf(report, verification), ...wrong, ...warnings] };
}

export function writeVerification(page: Page, report: Report, verification: Verification): void {
  const { calls, checked } = report;
  const { startMode } = verification;
  const seen = calls.flatMap(({ text, observed }) => (observed ? { text, observed } : []));
  page.gap();
  page.write([[summaryOf(report, verification), 'bold']]);
  if (startMode?.from && startMode.to && startMode.from !== startMode.to)
    page.row(2, 'the mode a session starts in', [`${startMode.from} → ${startMode.to}`, 'dim']);
  const { hooksStarted } = verification;
  if (hooksStarted) page.row(2, 'hooks that were seen to start', [`${hooksStarted.from} → ${hooksStarted.to}`, 'dim']);
  const known = seen.filter(({ observed }) => observed.from !== 'unknown' && observed.to !== 'unknown');
  const rows = known
    .filter(({ observed }) => observed.changed || checked.calls.given > 0)
    .sort((a, b) => Number(a.observed.agrees === true) - Number(b.observed.agrees === true));
  const width = Math.max(0, ...rows.slice(0, MOST_ROWS).map(({ text }) => text.length));
  writeSome(page, rows, ({ text, observed }) => page.row(2, text, [outcomesOf(observed), 'dim'], width));
  writeSome(
    page,
    seen.filter((call) => !known.includes(call)),
    ({ text, observed }) => {
      page.row(2, text, [outcomesOf(observed), 'magenta']);
      page.write([[observed.reason?.[observed.to === 'unknown' ? 'to' : 'from'] ?? '', 'dim']], { indent: 4 });
    },
  );
  writeDisagreements(page, verification);
}
