import type { FleetReport } from '../../model/report.js';
import { fleetLeadLines, headlineOf, managedLine, projectLine } from '../headline.js';
import { counted, KIND_NAMES, projectName } from '../wording.js';
import { KIND_STYLES, writeExamples } from './findings.js';
import { Page, type TextOptions } from './page.js';
import { renderText } from './report.js';

const PROJECTS_SHOWN = 8;

export function renderFleetText(fleet: FleetReport, options: TextOptions = {}): string {
  const page = new Page(options);
  page.write([[headlineOf(fleet), 'bold']]);
  for (const line of fleetLeadLines(fleet)) page.write(line);
  for (const cause of fleet.summary) {
    const { kind, release, title, remedy, example, projects } = cause;
    const managed = managedLine(cause);
    const names = projects.slice(0, options.verbose ? undefined : PROJECTS_SHOWN).map(projectName);
    page.gap();
    page.write([[KIND_NAMES[kind].toUpperCase(), KIND_STYLES[kind]], ` in ${release}: `, [title, 'bold']], { hang: 2 });
    page.write(
      `${counted(projects.length, 'project')}: ${names.join(', ')}${names.length < projects.length ? ', …' : ''}`,
      { indent: 2, hang: 2 },
    );
    if (managed) page.write(managed, { indent: 2, hang: 2 });
    if (example) writeExamples(page, [example], 4);
    page.write([['Fix:', 'dim'], ` ${remedy}`], { indent: 2, hang: 5 });
  }
  page.gap();
  page.write([['Projects', 'bold']]);
  for (const report of fleet.projects)
    page.write([[projectName(report.project), 'bold'], ` ${projectLine(report)}`], { indent: 2, hang: 2 });
  for (const { project, error } of fleet.failures)
    page.write(
      [
        [projectName(project), 'bold'],
        [` ${error}`, 'red'],
      ],
      { indent: 2, hang: 2 },
    );
  if (!options.verbose) return page.toString();
  const heading = (project: string): string => {
    const line = new Page(options);
    line.write([[`── ${projectName(project)}`, 'bold']]);
    return `\n${line}`;
  };
  return page + fleet.projects.map((report) => heading(report.project) + renderText(report, options)).join('');
}
