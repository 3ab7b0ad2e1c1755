import path from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { locationOf } from '../compare/sources.js';
import type { Finding, FleetReport, Report, SourceRef } from '../model/report.js';
import { gitRootOf } from '../setup/locations.js';
import { diskFiles } from '../support/files.js';
import { inertJson, oneLine } from './inert.js';
import { clipped } from './text/page.js';
import { answersOf, historyLine, KIND_NAMES, remedyOf, transitionOf } from './wording.js';

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const message = (text: string): { text: string } => ({
  text: oneLine(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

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
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(file, report) }, region: { startLine: Math.max(line, 1) } },
  };
}

function resultOf(finding: Finding, report: Report): object {
  const { kind, release, title, source, related, conditions = [], examples, standing } = finding;
  const sentences = [
    `${title} (${KIND_NAMES[kind]} in ${release})`,
    source?.text,
    ...conditions.map((condition) => `If the hook at ${locationOf(condition.hook)} ${answersOf(condition)}`),
    examples.map((example) => `${clipped(example.text, 200)}: ${transitionOf(example)}`).join('; '),
    historyLine([finding], report),
    remedyOf([finding]),
  ];
  const isMinor = standing === 'conditional' || kind === 'reporting-only' || kind === 'newly-allowed';
  return {
    ruleId: finding.cause,
    level: isMinor ? 'note' : kind === 'guard-lost' ? 'error' : 'warning',
    message: message(sentences.filter(Boolean).join('. ')),
    locations: [placeOf(source, report)],
    relatedLocations: related
      .slice(0, 10)
      .map((other, i) => ({ id: i + 1, ...placeOf(other, report), message: message(other.text) })),
    partialFingerprints: { 'findingId/v1': finding.id },
    suppressions: standing === 'accepted' ? [{ kind: 'external', justification: 'Accepted in the baseline.' }] : [],
    properties: { kind, release, counts: finding.counts, from: report.from, to: report.to },
  };
}

/** SARIF 2.1.0. What is only for information is left out: it would be an alert that nobody can close. */
export function renderSarif(result: Report | FleetReport): string {
  const [reports, failures] = 'projects' in result ? [result.projects, result.failures] : [[result], []];
  const alerts = reports.flatMap((report) =>
    report.findings
      .filter(({ standing }) => standing !== 'built-in' && standing !== 'elsewhere')
      .map((finding) => ({ finding, report })),
  );
  const rules = [...new Map(alerts.map(({ finding }) => [finding.cause, finding])).values()].map(
    ({ cause, title, explanation, remedy }) => ({
      id: cause,
      shortDescription: { text: title },
      fullDescription: { text: explanation },
      help: { text: remedy },
    }),
  );
  const toolExecutionNotifications = [
    ...failures.map(({ project, error }) => ({ level: 'error', message: message(`${project}: ${error}`) })),
    ...[...new Set(reports.flatMap(({ incomplete, warnings }) => [...incomplete, ...warnings]))].map((text) => ({
      level: 'warning',
      message: message(text),
    })),
  ];
  const run = {
    tool: { driver: { name: manifest.name, semanticVersion: manifest.version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications }],
    results: alerts.map(({ finding, report }) => resultOf(finding, report)),
  };
  return `${inertJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] })}\n`;
}
