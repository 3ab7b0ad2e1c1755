import { createHash } from 'node:crypto';
import { locationOf } from '../../compare/sources.js';
import {
  type CauseSummary,
  type Example,
  type Finding,
  type FleetReport,
  KINDS,
  type Report,
  type SourceRef,
} from '../../model/report.js';
import { frequencyOf } from '../frequency.js';
import { fleetLeadLines, headlineOf, leadLines, managedLine, projectLine } from '../headline.js';
import { withoutWorkflowCommands } from '../inert.js';
import { type Group, groupsOf, SECTIONS, type Section, TITLES } from '../sections.js';
import {
  answersOf,
  checkedLine,
  counted,
  elsewhereOf,
  KIND_NAMES,
  kindNameOf,
  listed,
  projectName,
  releasesOf,
  remedyOf,
  transitionOf,
} from '../wording.js';
import { SCRIPT, STYLE } from './assets.js';
import { grid } from './grid.js';
import { command, html, Markup, prose } from './markup.js';

const MAX_ROWS = 2000;
const OPEN_AT_FIRST = 2;

const source = (ref: SourceRef): Markup => html`${command(ref.text)} <span class="soft">at ${locationOf(ref)}</span>`;
const example = (shown: Example): Markup => html`${command(shown.text, 300)} <b>${transitionOf(shown)}</b>`;
const items = (entries: readonly Markup[]): Markup => html`<ul>${entries.map((entry) => html`<li>${entry}</li>`)}</ul>`;
const section = (title: string, entries: readonly Markup[]): Markup | false =>
  entries.length > 0 && html`<details><summary>${title} (${entries.length})</summary>${items(entries)}</details>`;

function evidence({ source: own, related, conditions = [], examples }: Finding): Markup {
  const ifs = conditions.map((condition) => `, if the hook at ${locationOf(condition.hook)} ${answersOf(condition)}`);
  return html`${own ? source(own) : 'Built in'}${related.slice(0, 1).map((other) => html`, with ${source(other)}`)}${ifs}${items(examples.map(example))}`;
}

function change(group: Group, report: Report, open: boolean): Markup {
  const [first] = group;
  const aside = first.standing === 'elsewhere' ? elsewhereOf(first, report) : frequencyOf(group, report);
  return html`<details data-kinds="${[...new Set(group.flatMap(({ kinds }) => kinds))].join(' ')}"${open && html` open`}>
<summary><span class="kind ${first.kind}">${kindNameOf(first)}</span> ${first.release}: <b>${prose(first.title)}</b> ${aside && html`<span class="soft">(${aside})</span>`}</summary>
${items(group.map(evidence))}<p><b>Why:</b> ${prose(first.explanation)}</p><p><b>Fix:</b> ${prose(remedyOf(group))}</p></details>`;
}

function findings(report: Report, standing: Section): Markup | false {
  const groups = groupsOf(report, standing);
  const changes = groups.map((group, i) =>
    change(group, report, standing === 'counts' && (i < OPEN_AT_FIRST || group[0].kind === 'guard-lost')),
  );
  return groups.length > 0 && html`<h2>${TITLES[standing]}</h2>${changes}`;
}

const lead = (report: Report): Markup[] =>
  [...leadLines(report), ...report.warnings].map((line) => html`<p>${prose(line)}</p>`);

function body(report: Report, maxRows: number): Markup {
  const [first, ...others] = SECTIONS;
  return html`${findings(report, first)}${grid(report, maxRows)}${others.map((standing) => findings(report, standing))}
<h2>What was checked</h2><p>${checkedLine(report)}</p>
${section(
  TITLES.avoid,
  (report.target?.avoid ?? []).map((detour) => html`${releasesOf(detour)}: ${example(detour.example)}`),
)}
${section(
  TITLES.brokenGuards,
  report.brokenGuards.map((guard) => html`${source(guard.source)}: ${guard.problem} ${guard.remedy}`),
)}
${section(
  TITLES.ignored,
  report.ignored.map(
    (entry) =>
      html`${source(entry.source)}, ${entry.extent === 'file' && 'and all of that file, '}on ${listed(entry.on)}: ${entry.reason}`,
  ),
)}
${section(
  TITLES.staleBaseline,
  report.staleBaseline.map((entry) => html`<code>${entry.id}</code> ${entry.source}`),
)}
${section(
  TITLES.notes,
  report.notes.map(({ release, summary }) => html`${release}: ${prose(summary)}`),
)}
${section(
  TITLES.unchecked,
  report.unchecked.map(
    ({ reason, calls, hook }) => html`${counted(calls, 'call')}: ${hook && html`${source(hook)}: `}${reason}`,
  ),
)}`;
}

function causeOfMany(cause: CauseSummary): Markup {
  const { kind, release, title, remedy, projects } = cause;
  const managed = managedLine(cause);
  return html`<details data-kinds="${kind}">
<summary><span class="kind ${kind}">${KIND_NAMES[kind]}</span> ${release}: <b>${prose(title)}</b> <span class="soft">(${counted(projects.length, 'project')})</span></summary>
<p>${projects.map(projectName).join(', ')}</p>${managed && html`<p>${managed}</p>`}${cause.example && html`<p>${example(cause.example)}</p>`}<p><b>Fix:</b> ${prose(remedy)}</p></details>`;
}

function fleetBody({ summary, projects, failures }: FleetReport): Markup {
  const causes = summary.map(causeOfMany);
  const reports = projects.map(
    (report) => html`<details><summary><b>${projectName(report.project)}</b>, ${projectLine(report)}</summary>
${lead(report)}${body(report, Math.ceil(MAX_ROWS / projects.length))}</details>`,
  );
  const broken = failures.map(
    ({ project, error }) => html`<p><b>${projectName(project)}</b> could not be checked: ${error}</p>`,
  );
  return html`<h2>By cause</h2>${causes}<h2>Projects</h2>${broken}${reports}`;
}

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One file that loads nothing, and whose policy lets no script but its own run. */
export function renderHtml(report: Report | FleetReport): string {
  const isFleet = 'projects' in report;
  const title = headlineOf(report);
  const page = html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}">
<title>${title}</title><style>${new Markup(STYLE)}</style></head>
<body><main><h1>${title}</h1>${isFleet ? fleetLeadLines(report).map((line) => html`<p>${prose(line)}</p>`) : lead(report)}
<search><label>Filter <input id="words" type="search" placeholder="command, rule, release"></label>
<label>Kind <select id="kind"><option value="">any</option>${KINDS.map((kind) => html`<option value="${kind}">${KIND_NAMES[kind]}</option>`)}</select></label>
<span id="shown" class="soft" role="status"></span></search>
${isFleet ? fleetBody(report) : body(report, MAX_ROWS)}</main>
<script>${new Markup(SCRIPT)}</script></body></html>
`;
  return withoutWorkflowCommands(page.source);
}
