// What becomes of a report: where it is written, the baseline, and the exit status.
import { type Command, InvalidArgumentError } from 'commander';
import { BASELINE_FILE, baselinePath, entriesAccepting, readBaseline } from '../compare/baseline/baseline.js';
import type { CheckOptions } from '../compare/comparison.js';
import { EXIT, exitStatus, worstStatus } from '../compare/exit-status.js';
import { type AnyReport, KINDS, type Kind, type Report } from '../model/report.js';
import { FORMATS, type Format, render } from '../report/render.js';
import { counted } from '../report/wording.js';
import { replaceFile } from '../support/files.js';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, tell, textOptions } from './terminal.js';

export interface ReportFlags extends ComparisonFlags, OutputFlags<Format> {
  readonly failOn?: readonly Kind[];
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

const KIND_ALIASES: Readonly<Record<string, readonly Kind[]>> = { none: [], any: KINDS, incomplete: ['unknown'] };

function parseKinds(text: string, previous: readonly Kind[] = []): Kind[] {
  const kinds = text.split(',').flatMap((word) => {
    const name = word.trim().replace(/[ _]/g, '-');
    const meant = Object.hasOwn(KIND_ALIASES, name) ? KIND_ALIASES[name] : KINDS.find((kind) => kind === name);
    if (!meant) throw new InvalidArgumentError(`Choose from ${KINDS.join(', ')}, any, none.`);
    return meant;
  });
  return [...previous, ...kinds];
}

export function addReportFlags(command: Command): Command {
  addComparisonFlags(command)
    .optionsGroup('Gate:')
    .option(
      '--fail-on <kinds>',
      `the kinds that fail, with commas: ${KINDS.join(', ')}; or none (default: any)`,
      parseKinds,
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

/** Listing a long history's calls takes time, and most formats show only the findings' examples. */
function listFor({ format, output = [], call, calls }: ReportFlags): CheckOptions['list'] {
  const formats = [format, ...output.map((other) => other.format)];
  if (formats.includes('html')) return 'reverted';
  return formats.includes('json') || call || calls ? 'changed' : 'none';
}

export const reportOptions = async (flags: ReportFlags): Promise<CheckOptions> => ({
  ...(await checkOptions(flags)),
  baseline: flags.updateBaseline ? false : flags.baseline,
  list: listFor(flags),
});

async function updateBaseline(report: Report, { baseline, call }: ReportFlags): Promise<void> {
  const { formatBaseline } = await import('../compare/baseline/format.js');
  const target = baselinePath(report.project, baseline || undefined);
  // A call or two from the command line say nothing of the other entries.
  const entries = entriesAccepting(report, await readBaseline(target), { keepStale: call !== undefined });
  replaceFile(target, formatBaseline(entries));
  tell(`Accepted ${counted(entries.length, 'finding')} in ${target}.`);
}

export async function deliver(result: AnyReport, flags: ReportFlags): Promise<void> {
  const { output = [], failOn, verbose } = flags;
  const [reports, failures] = 'projects' in result ? [result.projects, result.failures] : [[result], []];
  print(await render(result, flags.format, textOptions(flags)));
  for (const { format, file } of output) replaceFile(file, await render(result, format, { verbose }));
  if (flags.updateBaseline) for (const report of reports) await updateBaseline(report, flags);
  const statuses = flags.updateBaseline ? [] : reports.map((report) => exitStatus(report, failOn));
  process.exitCode = worstStatus([...statuses, ...failures.map(() => EXIT.badInput)]);
}
