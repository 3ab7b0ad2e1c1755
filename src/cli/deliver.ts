// What becomes of a report: where it is written, the baseline, and the exit status.
import fs from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { BASELINE_FILE, baselinePath } from '../compare/baseline/baseline.js';
import type { CheckOptions } from '../compare/comparison.js';
import { EXIT, exitStatus, type FailOn, failOnNamed } from '../compare/exit-status.js';
import { type AnyReport, KINDS, type Report } from '../model/report.js';
import { FORMATS, type Format, render } from '../report/render.js';
import { counted } from '../report/wording.js';
import { InputError } from '../support/errors.js';
import { replaceFile } from '../support/files.js';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, tell, textOptions } from './terminal.js';

export interface ReportFlags extends ComparisonFlags, OutputFlags<Format> {
  readonly failOn?: FailOn;
  readonly baseline?: string | false;
  readonly updateBaseline?: boolean;
  readonly output?: readonly Output[];
}

interface Output {
  readonly format: Format;
  readonly file: string;
}

function parseOutput(text: string, previous: readonly Output[] = []): Output[] {
  const format = FORMATS.find((name) => text.startsWith(`${name}=`));
  const file = format && text.slice(format.length + 1);
  if (!file) throw new InvalidArgumentError(`Write FORMAT=FILE, with one of ${FORMATS.join(', ')}.`);
  return [...previous, { format, file }];
}

export function addReportFlags(command: Command): Command {
  addComparisonFlags(command)
    .optionsGroup('Gate:')
    .option(
      '--fail-on <kinds>',
      `the kinds that fail, with commas: ${KINDS.join(', ')}; or none (default: whatever counts, and unknown)`,
      (text, previous: FailOn = []) => [...previous, ...failOnNamed(text.split(','))],
    )
    .option('--baseline <file>', `accepted findings (default: the project's ${BASELINE_FILE})`)
    .option('--no-baseline', 'accept nothing')
    .option('--update-baseline', 'accept the findings of this run');
  return addOutputFlags(command, FORMATS).option(
    '--output <format=file>',
    'also write this format to a file; may be repeated',
    parseOutput,
  );
}

const formatsOf = ({ format, output = [] }: ReportFlags): Format[] => [format, ...output.map((other) => other.format)];

/** Listing a long history's calls takes time, and most formats show only the findings' examples. */
function listFor(flags: ReportFlags): CheckOptions['list'] {
  if (formatsOf(flags).includes('html')) return 'reverted';
  return formatsOf(flags).includes('json') || flags.call || flags.calls ? 'changed' : 'none';
}

/** The calls that changed and changed back are listed for the page alone. */
function withoutRevertedCalls(result: AnyReport): AnyReport {
  if ('projects' in result) return { ...result, projects: result.projects.map(withoutRevertedCalls) as Report[] };
  const isListed = result.checked.listsAll || result.verification;
  return isListed ? result : { ...result, calls: result.calls.filter(({ cameAndWent }) => !cameAndWent) };
}

export async function reportOptions(flags: ReportFlags): Promise<CheckOptions> {
  const { baseline, updateBaseline, verbose, strict } = flags;
  if (updateBaseline && baseline === false) throw new InputError('--update-baseline does not go with --no-baseline.');
  const isNew = updateBaseline && baseline && !fs.existsSync(baseline);
  return {
    ...(await checkOptions(flags)),
    baseline: isNew ? false : baseline,
    list: listFor(flags),
    elsewhere: verbose || strict,
  };
}

async function updateBaselineOf(report: Report, { baseline, failOn = [] }: ReportFlags): Promise<void> {
  const { updateBaseline } = await import('../compare/baseline/update.js');
  const file = baselinePath(report.project, baseline || undefined);
  const { causes, removed } = updateBaseline(file, report, failOn);
  for (const { cause, source, reason } of removed)
    tell(
      `Removed ${[cause, source].filter(Boolean).join(': ')}, which no longer happens.${reason ? ` Its reason was: ${reason}` : ''}`,
    );
  tell(`Accepted ${counted(causes, 'change')} in ${file}.`);
}

export async function deliver(result: AnyReport, flags: ReportFlags): Promise<void> {
  const { output = [], failOn, verbose } = flags;
  const shownAs = (format: Format): AnyReport => (format === 'html' ? result : withoutRevertedCalls(result));
  print(await render(shownAs(flags.format), flags.format, textOptions(flags)));
  for (const { format, file } of output) replaceFile(file, await render(shownAs(format), format, { verbose }));
  if (!flags.updateBaseline) {
    process.exitCode = exitStatus(result, failOn);
    return;
  }
  const [reports, failures] = 'projects' in result ? [result.projects, result.failures] : [[result], []];
  for (const report of reports) await updateBaselineOf(report, flags);
  process.exitCode = failures.length > 0 ? EXIT.badInput : EXIT.clean;
}
