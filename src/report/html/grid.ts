// Calls against releases, so that a regression that came and went shows at a glance.

import { locationOf } from '../../compare/sources.js';
import type { Report, ReportedCall, ReportedStep } from '../../model/report.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import { compareReleases, RELEASES } from '../../versions/releases.js';
import { counted, number, outcomeOf, releasesOf } from '../wording.js';
import { command, html, type Markup, prose } from './markup.js';

function story(step: ReportedStep): Markup {
  const { since, by, reason, decidedAt, possible, causes = [] } = step;
  const changes = causes.flatMap((cause) => CHANGES[cause as ChangeId] ?? []);
  return html`<li><b>From ${since}: ${outcomeOf(step)}</b>${possible && ` (${possible.join(' or ')})`}
${by ? html`by ${command(by.text)} at <code>${locationOf(by)}</code>` : decidedAt && `(${decidedAt.replaceAll('-', ' ')})`}
${reason && html`<span class="soft">— ${reason}</span>`}
${changes.map(({ title, explanation }) => html`<p><i>${prose(title)}.</i> ${prose(explanation)}</p>`)}</li>`;
}

/** The last release of a step: the one before the next step, or the end of the range. */
function lastOf(next: ReportedStep | undefined, end: string): string {
  return next ? (RELEASES.findLast((release) => compareReleases(release, next.since) < 0) ?? end) : end;
}

function row(call: ReportedCall, columns: readonly string[], end: string): Markup {
  const { timeline } = call;
  const starts = timeline.map(({ since }) => columns.indexOf(since));
  const cells = timeline.map((step, i) => {
    const span = (starts[i + 1] ?? columns.length) - (starts[i] ?? 0);
    const classes = `cell ${step.outcome}${step.reported === false ? ' unreported' : ''}`;
    const releases = releasesOf({ first: step.since, last: lastOf(timeline[i + 1], end) });
    return (
      span > 0 &&
      html`<td class="${classes}" colspan="${span}"><b>${outcomeOf(step)}</b> <small>${releases}</small></td>`
    );
  });
  const facts = [
    call.origin === 'history' ? `Made ${counted(call.count ?? 1, 'time')}` : `A ${call.origin} call`,
    call.mode && `${call.mode} mode`,
    call.surface,
  ];
  return html`<tbody data-kinds="${call.kind}"><tr><th scope="row"><button aria-expanded="false">${command(call.text, 160)}</button></th>${cells}</tr>
<tr class="story" hidden><td colspan="${columns.length + 1}"><div><p>${command(call.text, 2000)}</p><p class="soft">${facts.filter(Boolean).join(', ')}</p><ol>${timeline.map(story)}</ol></div></td></tr></tbody>`;
}

/** The examples of what breaks come first, so that the limit cuts what matters least. */
function callsOf({ findings, target, calls }: Report): ReportedCall[] {
  const examples = [
    ...findings.flatMap(({ examples, standing }) => (standing === 'elsewhere' ? [] : examples)),
    ...(target?.avoid ?? []).map(({ example }) => example),
  ];
  const keyOf = ({ text, mode, surface, cwd, timeline }: ReportedCall): string =>
    JSON.stringify([text, mode, surface, cwd, timeline.map(({ since }) => since)]);
  const all = [...examples.flatMap(({ call }) => call ?? []), ...calls];
  return [...new Map(all.map((call) => [keyOf(call), call])).values()];
}

export function grid(report: Report, maxRows: number): Markup | undefined {
  const calls = callsOf(report);
  const shown = calls.slice(0, maxRows);
  if (shown.length === 0) return undefined;

  const columns = [...new Set(shown.flatMap(({ timeline }) => timeline.map(({ since }) => since)))].sort(
    compareReleases,
  );
  const end = compareReleases(report.from, report.to) > 0 ? report.from : report.to;
  return html`<h2>Calls against releases</h2>
<p class="soft">Each span shows its first and last release. Open a call for its explanation.${shown.length < calls.length && ` These are the first ${number(shown.length)} of ${number(calls.length)}.`}</p>
<div class="scroll"><table><thead><tr><th scope="col">Call</th>${columns.map((release) => html`<th scope="col">${release}</th>`)}</tr></thead>
${shown.map((call) => row(call, columns, end))}</table></div>`;
}
