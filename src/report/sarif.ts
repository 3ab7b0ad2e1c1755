import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { locationOf } from '../compare/sources.js';
import type { Finding, FleetReport, Report, SourceRef } from '../model/report.js';
import { gitRootOf } from '../setup/locations.js';
import { diskFiles } from '../support/files.js';
import { fingerprint } from '../support/fingerprint.js';
import path from '../support/paths.js';
import { frequencyOf } from './frequency.js';
import { inertJson, oneLine } from './inert.js';
import { type Group, groupsOf } from './sections.js';
import { clipped } from './text/page.js';
import { answersOf, KIND_NAMES, projectName, remedyOf, transitionOf } from './wording.js';

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const message = (text: string): { text: string } => ({
  text: oneLine(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const LAST_COLUMN = 200;
const MAX_RELATED = 10;

const isFileOfProject = (file: string): boolean => !/^(~|--)/.test(file) && !path.isAbsolute(file);

/** Code scanning wants paths from the repository's root. */
function uriOf(file: string, { project }: Report): string {
  if (path.isAbsolute(file)) return pathToFileURL(file).href;
  const relative = isFileOfProject(file)
    ? path.relative(gitRootOf(project, diskFiles) ?? project, path.join(project, file))
    : file;
  return relative.split(path.sep).map(encodeURIComponent).join('/');
}

/** Code scanning refuses a result with no place, so one without a file of its own is laid to the project's settings. */
function placeOf(source: SourceRef | undefined, report: Report): object {
  const { file, line } =
    source && !source.file.startsWith('--')
      ? source
      : { file: report.checked.files.find(isFileOfProject) ?? path.join('.claude', 'settings.json'), line: 1 };
  // Code scanning lists all four as required. A column past the line's end stands for its end.
  const region = { startLine: Math.max(line, 1), startColumn: 1, endLine: Math.max(line, 1), endColumn: LAST_COLUMN };
  return { physicalLocation: { artifactLocation: { uri: uriOf(file, report) }, region } };
}

function levelOf({ standing, kind, level }: Finding): string {
  if (standing === 'conditional' || level !== 'breaks') return 'note';
  return kind === 'guard-lost' ? 'error' : 'warning';
}

function resultOf(group: Group, report: Report): object {
  const [first] = group;
  const { cause, kind, release, title, source, conditions = [], examples, counts } = first;
  const others = new Set(group.flatMap((finding) => [finding.source ?? [], finding.related].flat()));
  const related = [...others].filter((other) => other !== source);
  const sentences = [
    `${title} (${KIND_NAMES[kind]} in ${release})`,
    source?.text,
    ...conditions.map((condition) => `If the hook at ${locationOf(condition.hook)} ${answersOf(condition)}`),
    examples.map((example) => `${clipped(example.text, 200)}: ${transitionOf(example)}`).join('; '),
    frequencyOf(group, report),
    remedyOf(group),
  ];
  return {
    ruleId: cause,
    level: levelOf(first),
    message: message(sentences.filter(Boolean).join('. ')),
    locations: [placeOf(source, report)],
    relatedLocations: related
      .slice(0, MAX_RELATED)
      .map((other, i) => ({ id: i + 1, ...placeOf(other, report), message: message(other.text) })),
    // The one key that code scanning reads. It keeps an alert open while its rules move about in their file.
    partialFingerprints: { primaryLocationLineHash: `${fingerprint(`${cause} ${uriOf('.claude', report)}`)}:1` },
    properties: { kind, release, counts, from: report.from, to: report.to, findings: group.map(({ id }) => id) },
  };
}

/** One for each cause. Code scanning ignores `suppressions`, so an accepted finding would be an open alert. */
function alertsOf(report: Report): Group[] {
  const counting = groupsOf(report, 'counts');
  const isNew = ([{ cause }]: Group): boolean => !counting.some(([other]) => other.cause === cause);
  return [...counting, ...groupsOf(report, 'conditional').filter(isNew)];
}

/** SARIF 2.1.0. What is only for information is left out: it would be an alert that nobody can close. */
export function renderSarif(result: Report | FleetReport): string {
  const [reports, failures] = 'projects' in result ? [result.projects, result.failures] : [[result], []];
  const alerts = reports.flatMap((report) => alertsOf(report).map((group) => ({ group, report })));
  const rules = [...new Map(alerts.map(({ group: [first] }) => [first.cause, first])).values()].map(
    ({ cause, title, explanation, remedy }) => ({
      id: cause,
      shortDescription: { text: title },
      fullDescription: { text: explanation },
      help: { text: remedy },
    }),
  );
  const notices = reports.flatMap(({ project, caveats, incomplete, warnings }) => [
    ...caveats.map((caveat) => `${projectName(project)}: ${caveat}.`),
    ...incomplete,
    ...warnings,
  ]);
  const toolExecutionNotifications = [
    ...failures.map(({ project, error }) => ({ level: 'error', message: message(`${project}: ${error}`) })),
    ...[...new Set(notices)].map((text) => ({
      level: 'warning',
      message: message(text),
    })),
  ];
  const run = {
    tool: { driver: { name: manifest.name, semanticVersion: manifest.version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications }],
    results: alerts.map(({ group, report }) => resultOf(group, report)),
  };
  return `${inertJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] })}\n`;
}
