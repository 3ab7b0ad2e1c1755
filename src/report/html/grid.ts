// Calls against releases, so that a regression that came and went shows at a glance.

import { locationOf } from '../../compare/sources.js';
import type { Kind, Report, ReportedCall, ReportedStep } from '../../model/report.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import { compareReleases } from '../../versions/releases.js';
import { clipped } from '../text/page.js';
import { counted, number, outcomeOf } from '../wording.js';
import { html, type Markup, prose } from './markup.js';

function story(step: ReportedStep): Markup {
  const { since, by, reason, decidedAt, possible, causes = [] } = step;
  const changes = causes.flatMap((cause) => CHANGES[cause as ChangeId] ?? []);
  return html`<li><b>From ${since}: ${outcomeOf(step)}</b>${possible && ` (${possible.join(' or ')})`}
${by ? html`by <code>${by.text}</code> at <code>${locationOf(by)}</code>` : decidedAt && `(${decidedAt.replaceAll('-', ' ')})`}
${reason && html`<span class="soft">— ${reason}</span>`}
${changes.map(({ title, explanation }) => html`<p><i>${prose(title)}.</i> ${prose(explanation)}</p>`)}</li>`;
}

function row(call: ReportedCall, kinds: ReadonlySet<Kind>, columns: readonly string[]): Markup {
  const starts = call.timeline.map(({ since }) => columns.indexOf(since));
  const cells = call.timeline.map((step, i) => {
    const span = (starts[i + 1] ?? columns.length) - (starts[i] ?? 0);
    const classes = `cell ${step.outcome}${step.reported === false ? ' unreported' : ''}`;
    return (
      span > 0 &&
      html`<td class="${classes}" colspan="${span}" title="${outcomeOf(step)} from ${step.since}">${outcomeOf(step)}</td>`
    );
  });
  const facts = [
    call.origin === 'history' ? `Made ${counted(call.count ?? 1, 'time')}` : `A ${call.origin} call`,
    call.mode && `${call.mode} mode`,
    call.surface,
  ];
  return html`<tbody data-kinds="${[...kinds].join(' ')}"><tr><th scope="row"><button aria-expanded="false"><code>${clipped(call.text, 120)}</code></button></th>${cells}</tr>
<tr class="story" hidden><td colspan="${columns.length + 1}"><p><code>${clipped(call.text, 2000)}</code></p><p class="soft">${facts.filter(Boolean).join(', ')}</p><ol>${call.timeline.map(story)}</ol></td></tr></tbody>`;
}

export function grid(report: Report, maxRows: number): Markup | undefined {
  const rows = new Map<string, { readonly call: ReportedCall; readonly kinds: Set<Kind> }>();
  const add = (call?: ReportedCall, kind?: Kind): void => {
    if (!call) return;
    const key = JSON.stringify([call.text, call.mode, call.surface, call.cwd, call.timeline.map(({ since }) => since)]);
    const entry = rows.get(key) ?? { call, kinds: new Set() };
    rows.set(key, entry);
    if (kind) entry.kinds.add(kind);
  };
  for (const { examples, kind, standing } of report.findings)
    if (standing !== 'elsewhere') for (const { call } of examples) add(call, kind);
  for (const { example } of report.target?.avoid ?? []) add(example.call);
  for (const call of report.calls) add(call);
  const shown = [...rows.values()].slice(0, maxRows);
  if (shown.length === 0) return undefined;

  const releases = shown.flatMap(({ call }) => call.timeline.map(({ since }) => since));
  const columns = [...new Set([report.from, report.to, ...releases])].sort(compareReleases);
  return html`<h2>Calls against releases</h2>
<p class="soft">A column begins at each release where one of these calls changes. Open a call for its explanation.${shown.length < rows.size && ` These are the first ${number(shown.length)} of ${number(rows.size)}.`}</p>
<div class="scroll"><table><thead><tr><th scope="col">Call</th>${columns.map((release) => html`<th scope="col"><span>${release}</span></th>`)}</tr></thead>
${shown.map(({ call, kinds }) => row(call, kinds, columns))}</table></div>`;
}
