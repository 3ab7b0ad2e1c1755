import { locationOf } from '../compare/sources.js';
import type { CauseSummary, Finding, FleetReport, Report, SourceRef } from '../model/report.js';
import { frequencyOf } from './frequency.js';
import { fleetLeadLines, headlineOf, leadLines, managedLine, pinningOf, projectLine } from './headline.js';
import { oneLine, withoutWorkflowCommands } from './inert.js';
import { type Group, groupsOf, restLine, TITLES } from './sections.js';
import { clipped } from './text/page.js';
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
} from './wording.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;
const MAX_ITEMS = 15;
const IN_FULL = 5;

/** Untrusted text. Inside a code span nothing is markup, a link or a mention. */
function code(text: string): string {
  const flat = clipped(text, 200);
  const fence = '`'.repeat(Math.max(0, ...(flat.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return /^[` ]|[` ]$|^$/.test(flat) ? `${fence} ${flat} ${fence}` : `${fence}${flat}${fence}`;
}

/** Our own sentences, whose only markup is code spans. */
const prose = (text: string): string =>
  oneLine(text).replace(/(`[^`]+`)|[\\`*_[\]<>&|~#@$]/g, (match, span) => span ?? `\\${match}`);

/** A sentence that can hold a user's file name or a hook's words: nothing in it is markup, a link or a mention. */
const plain = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>&|~#@$]/g, '\\$&')
    .replace(/(?<=@|www|:)(?=[\w.]|\/\/)(?!\d)/g, '&#8203;');

const sourceLine = (source: SourceRef): string => `${code(source.text)} at ${code(locationOf(source))}`;

function list(items: readonly string[], most = MAX_ITEMS): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].map((item) => `- ${item}`).join('\n');
}

const folded = (summary: string, body: string): string =>
  `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;

function evidence({ source, related, conditions = [], examples }: Finding): string {
  const where = [source ?? [], related.slice(0, 1)].flat().map(sourceLine).join(', with ') || 'Built in';
  const ifs = conditions.map(
    (condition) => `, if the hook at ${code(locationOf(condition.hook))} ${answersOf(condition)}`,
  );
  return [where + ifs.join(''), ...examples.map((example) => `${code(example.text)}: ${transitionOf(example)}`)].join(
    '\n  - ',
  );
}

function change(group: Group, report: Report): string {
  const [first] = group;
  const met = frequencyOf(group, report);
  const heading = `${kindNameOf(first)} in ${first.release}: ${prose(first.title)}`;
  return [
    `### ${heading[0]?.toUpperCase()}${heading.slice(1)}`,
    list(group.map(evidence), 5),
    ...(met ? [`**Met:** ${prose(met)}`] : []),
    `**Why:** ${prose(first.explanation)}`,
    `**Fix:** ${prose(remedyOf(group))}`,
  ].join('\n\n');
}

/** Each block is whole, so that a report can be cut between any two. */
function blocksOf(report: Report): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [folded(`${title} (${items.length})`, list(items))] : [];
  const titled = ([{ release, title }]: Group): string => `${release}: ${prose(title)}`;
  const counting = groupsOf(report, 'counts');
  const open = Math.max(IN_FULL, counting.filter(([first]) => first.kind === 'guard-lost').length);
  const worthKnowing = groupsOf(report, 'worth-knowing');
  const rest = counting.slice(open, open + 2 * MAX_ITEMS);
  return [
    ...leadLines(report).map((line) =>
      line.includes(pinningOf(report.target?.safe ?? '')) ? prose(line) : plain(line),
    ),
    ...counting.slice(0, open).map((group) => change(group, report)),
    ...(rest.length > 0
      ? [
          folded(
            `${rest.length} of ${counted(counting.length - open, 'more change')}`,
            rest.map((group) => change(group, report)).join('\n\n'),
          ),
        ]
      : []),
    ...section(
      TITLES.conditional,
      groupsOf(report, 'conditional').map((group) => `${titled(group)}. ${evidence(group[0])}`),
    ),
    ...section(TITLES['worth-knowing'], worthKnowing.map(titled)),
    ...section(
      TITLES.brokenGuards,
      report.brokenGuards.map(
        ({ source, problem, remedy }) => `${sourceLine(source)}: ${code(problem)} ${code(remedy)}`,
      ),
    ),
    ...section(
      TITLES.ignored,
      report.ignored.map(
        ({ source, extent, reason, on }) =>
          `${extent === 'file' ? `All of ${code(locationOf(source))}` : sourceLine(source)}, on ${listed(on)}: ${code(reason)}`,
      ),
    ),
    ...section(
      TITLES.avoid,
      (report.target?.avoid ?? []).map(
        (detour) =>
          `${releasesOf(detour)}: ${prose(detour.title)}. ${code(detour.example.text)}: ${transitionOf(detour.example)}`,
      ),
    ),
    ...section(
      TITLES.elsewhere,
      groupsOf(report, 'elsewhere').map((group) => `${elsewhereOf(group[0], report)}, ${titled(group)}`),
    ),
    ...section(TITLES.accepted, groupsOf(report, 'accepted').map(titled)),
    ...section(
      TITLES.staleBaseline,
      report.staleBaseline.map(({ id, source }) => code([id, source].filter(Boolean).join(' '))),
    ),
    ...section(
      TITLES.notes,
      report.notes.map(({ release, summary }) => `${release}: ${prose(summary)}`),
    ),
    ...section(
      TITLES.unchecked,
      report.unchecked.map(
        ({ reason, calls, hook }) =>
          `${counted(calls, 'call')}: ${code(hook ? `${locationOf(hook)}: ${reason}` : reason)}`,
      ),
    ),
    prose([restLine(report, worthKnowing.length), checkedLine(report)].filter(Boolean).join(' ')),
    ...report.warnings.map((warning) => `> ${code(warning)}`),
  ];
}

const name = (project: string): string => code(projectName(project));

function causeOfMany(cause: CauseSummary): string {
  const { kind, release, title, remedy, example, projects } = cause;
  const managed = managedLine(cause);
  return [
    `### ${prose(title)}`,
    `${release}, ${KIND_NAMES[kind]}, in ${counted(projects.length, 'project')}: ${projects.slice(0, MAX_ITEMS).map(name).join(', ')}`,
    managed && code(managed),
    example && `${code(example.text)}: ${transitionOf(example)}`,
    `**Fix:** ${prose(remedy)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function fleetBlocks(fleet: FleetReport): string[] {
  const { summary, projects, failures } = fleet;
  return [
    ...fleetLeadLines(fleet).map(prose),
    ...(failures.length > 0
      ? [
          '### Could not be checked',
          list(
            failures.map(({ project, error }) => `${name(project)}: ${code(error)}`),
            50,
          ),
        ]
      : []),
    ...summary.map(causeOfMany),
    folded(
      'Projects',
      list(
        projects.map((report) => `${name(report.project)}, ${plain(projectLine(report))}`),
        200,
      ),
    ),
  ];
}

export function renderMarkdown(report: Report | FleetReport): string {
  const blocks = 'projects' in report ? fleetBlocks(report) : blocksOf(report);
  let text = `## ${plain(headlineOf(report))}\n`;
  let cut = false;
  for (const block of blocks) {
    if (text.length + block.length > MAX_LENGTH) cut = true;
    else text += `\n${block}\n`;
  }
  return withoutWorkflowCommands(cut ? `${text}\nCut to fit in a comment. \`--format html\` has all of it.\n` : text);
}
