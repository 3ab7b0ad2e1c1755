// The GitHub Action's last step: runs the checks, and hands their reports and the worst status to the job.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { EXIT, failOnNamed } from '../../src/compare/exit-status.js';
import type { AnyReport } from '../../src/model/report.js';
import { oneLine, withoutWorkflowCommands } from '../../src/report/inert.js';
import { valueAt } from '../../src/setup/tree.js';
import { InputError } from '../../src/support/errors.js';
import path from '../../src/support/paths.js';
import { isNewerThanData } from '../../src/versions/releases.js';
import { fetchBaseRef, input, isOn, sharedFlags, stepsToCheck, trustWorkspace } from './inputs.js';
import type { Step } from './workflow.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const FORMATS = { markdown: 'md', sarif: 'sarif', json: 'json', html: 'html' };
const WORST_FIRST = [EXIT.finding, EXIT.badInput, EXIT.incomplete, EXIT.clean];

const {
  GITHUB_WORKSPACE: workspace = '.',
  RUNNER_TEMP = '',
  GITHUB_OUTPUT = '',
  GITHUB_STEP_SUMMARY = '',
} = process.env;

const newFolder = (name: string): string => fs.mkdtempSync(path.join(RUNNER_TEMP, `cc-upgrade-check-${name}.`));

const inert = (text: string): string => withoutWorkflowCommands(oneLine(text));

/** Goes to the log and to the job's summary. */
function say(text: string): void {
  console.log(inert(text));
  fs.appendFileSync(
    GITHUB_STEP_SUMMARY,
    `\n${inert(text).replace(/[^\w\s]/g, (mark) => `&#${mark.codePointAt(0)};`)}\n\n`,
  );
}

function runCli(args: readonly string[], folder: string): { status: number; text: string } {
  const outputs = Object.entries(FORMATS).map(([format, suffix]) => `--output=${format}=${folder}/report.${suffix}`);
  const { status, stdout } = spawnSync(process.execPath, [CLI, ...args, ...outputs], {
    cwd: workspace,
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return { status: WORST_FIRST.find((known) => known === status) ?? EXIT.badInput, text: stdout };
}

function reportIn(folder: string): AnyReport | undefined {
  const file = `${folder}/report.json`;
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

/** `verify` takes one project. */
const needsVerify = (report: AnyReport | undefined): boolean =>
  report !== undefined && 'from' in report && [report.from, report.to].some(isNewerThanData);

/** The runner's own home is no part of the setup under test. */
function homeFor(step: Step | undefined): string {
  const home = newFolder('home');
  if (step) {
    fs.mkdirSync(`${home}/.claude`);
    fs.writeFileSync(`${home}/.claude/settings.json`, step.settings);
  }
  return home;
}

function check(step: Step | undefined, shared: readonly string[], folder: string): number {
  if (step) say(`The session of ${step.name}, whose "settings" stand as ~/.claude/settings.json:`);
  const flags = [`--home=${homeFor(step)}`, ...(step?.flags ?? []), ...shared];
  fs.mkdirSync(folder, { recursive: true });
  let result = runCli(flags, folder);
  if (isOn('verify') && needsVerify(reportIn(folder))) {
    const verified = runCli(['verify', ...flags], folder);
    if (verified.status === EXIT.badInput) say('The real release could not be asked. The log says why.');
    else result = verified;
  }
  process.stdout.write(result.text);
  if (fs.existsSync(`${folder}/report.md`))
    fs.appendFileSync(GITHUB_STEP_SUMMARY, fs.readFileSync(`${folder}/report.md`));
  const gaps = step && !valueAt(reportIn(folder), 'noPinMoved') ? step.gaps : [];
  for (const gap of gaps) say(`Incomplete: ${gap}.`);
  if (result.status !== EXIT.clean || gaps.length === 0) return result.status;
  const failOn = failOnNamed((input('fail-on') || 'any').split(','));
  return failOn.includes('any') || failOn.includes('unknown') ? EXIT.incomplete : EXIT.clean;
}

function checkAll(reports: string): number {
  try {
    trustWorkspace(workspace);
    fetchBaseRef(workspace);
    const shared = sharedFlags();
    const steps = stepsToCheck(workspace);
    const statuses = steps.map((step, i) => check(step, shared, i === 0 ? reports : `${reports}/${i + 1}`));
    return WORST_FIRST.find((status) => statuses.includes(status)) ?? EXIT.clean;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(inert(error.message));
    return EXIT.badInput;
  }
}

const reports = newFolder('reports');
process.exitCode = checkAll(reports);
fs.appendFileSync(GITHUB_OUTPUT, `status=${process.exitCode}\nreports=${reports}\n`);
