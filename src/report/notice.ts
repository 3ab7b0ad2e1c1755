// What a person reads at a session's start: three lines at most.
import type { Report } from '../model/report.js';
import { isNewerThanData, NEWEST } from '../versions/releases.js';
import { groupsOf } from './sections.js';
import { clipped } from './text/page.js';
import { counted, kindNameOf } from './wording.js';

const MAX_LINE_LENGTH = 160;

const lines = (...texts: readonly (string | false | undefined)[]): string =>
  texts.flatMap((text) => (text ? clipped(text, MAX_LINE_LENGTH) : [])).join('\n');

/** Undefined when nothing breaks or may. */
export function noticeOf(report: Report): string | undefined {
  const { from, to } = report;
  const certain = groupsOf(report, 'counts');
  const groups = certain.length > 0 ? certain : groupsOf(report, 'conditional');
  const worst = groups[0]?.[0];
  const isAhead = isNewerThanData(to);
  const ahead = `${to} is newer than cc-upgrade-check's data (${NEWEST}), and is checked once you have updated that.`;
  if (!worst)
    return isAhead
      ? lines(`Claude Code ${ahead}`, `To check it now: cc-upgrade-check verify --from ${from} --to ${to}`)
      : undefined;
  const verb = certain.length > 0 ? 'broke' : 'may have broken';
  return lines(
    `Claude Code ${from} → ${to}: ${counted(groups.length, 'change')} ${verb} this project's setup.${isAhead ? ` ${to} is newer than the data, so there may be more.` : ''}`,
    `${groups.length > 1 ? 'The worst: ' : ''}${worst.title} (${kindNameOf(worst)}${worst.source ? `, ${worst.source.file}:${worst.source.line}` : ''})`,
    `For the cause and the fix: cc-upgrade-check --from ${from} --to ${to}`,
  );
}

export const failedNotice = (from: string, to: string, cause: string): string =>
  lines(`cc-upgrade-check could not check the update from ${from} to ${to}:`, cause);
