import type { Command } from 'commander';
import { check } from '../commands/check/check.js';
import { BASELINE_FILE } from '../compare/baseline/baseline.js';
import { InputError } from '../support/errors.js';
import { addReportFlags, deliver, type ReportFlags, reportOptions } from './deliver.js';

async function run(flags: ReportFlags, { args: [stray], commands }: Command): Promise<void> {
  if (stray !== undefined)
    throw new InputError(
      `"${stray}" is not a command. Choose from ${commands.map((command) => command.name()).join(', ')}; a folder goes after --project.`,
    );
  const { project: projects = [] } = flags;
  if (projects.length > 1 && flags.baseline)
    throw new InputError(`With several projects, each keeps its own ${BASELINE_FILE}: leave --baseline out.`);
  const options = await reportOptions({ ...flags, project: projects.slice(0, 1) });
  if (projects.length <= 1) return deliver(await check(options), flags);
  const { checkProjects } = await import('../commands/check/fleet.js');
  await deliver(await checkProjects({ ...options, projects }), flags);
}

export function addCheck(program: Command): void {
  addReportFlags(program).allowExcessArguments().action(run);
}
