// How often a change is met, in words.
import { rateOfFindings } from '../compare/ranking.js';
import type { Finding, Report } from '../model/report.js';
import { counted, number } from './wording.js';

/** Such as `41 of your 3,120 calls, last on 2026-12-30`. */
function historyLine(findings: readonly Finding[], { checked }: Report): string | undefined {
  const count = findings.reduce((sum, { history }) => sum + (history?.count ?? 0), 0);
  const lastSeen = findings
    .flatMap(({ history }) => history?.lastSeen ?? [])
    .sort()
    .at(-1);
  if (count === 0) return undefined;
  return `${number(count)} of your ${counted(checked.historyTotal, 'call')}${lastSeen ? `, last on ${lastSeen.slice(0, 10)}` : ''}`;
}

/** Such as `about 7 in 1,000 typical calls`. */
function typicalLine(findings: readonly Finding[]): string | undefined {
  const rate = Math.min(rateOfFindings(findings), 1);
  if (rate === 0) return undefined;
  const among = 10 ** Math.max(2, Math.ceil(-Math.log10(rate)));
  const basis = findings.some(({ typical }) => typical?.estimated) ? 'an estimated' : 'about';
  return `${basis} ${Math.round(rate * among)} in ${number(among)} typical calls`;
}

/** How often a change is met: by the user's own calls where they show it, else by those of public transcripts. */
export function frequencyOf(findings: readonly Finding[], report: Report): string | undefined {
  const rare = findings.every(({ rareSpellings }) => rareSpellings) ? 'only by unusual calls' : undefined;
  const typical = rare ?? typicalLine(findings);
  const noneOwn = typical && report.checked.historyTotal > 0 ? '; none of yours so far' : '';
  return historyLine(findings, report) ?? (typical && typical + noneOwn);
}
