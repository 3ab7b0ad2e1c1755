import type { Command } from 'commander';
import { EXIT } from '../compare/exit-status.js';
import { inertJson, oneLine } from '../report/inert.js';
import { isNewerThanData } from '../versions/releases.js';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, collect, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, terminal, textOptions } from './terminal.js';

interface FixFlags extends ComparisonFlags, OutputFlags {
  readonly write?: boolean;
  readonly take?: readonly string[];
  readonly baseline?: string | false;
}

async function run(flags: FixFlags): Promise<void> {
  const [{ planFix }, { writePatches }, { renderFixNotes }] = await Promise.all([
    import('../commands/fix/plan.js'),
    import('../commands/fix/patch.js'),
    import('../report/text/fix.js'),
  ]);
  const plan = await planFix({ ...(await checkOptions(flags)), take: flags.take, baseline: flags.baseline });
  const written = flags.write === true && plan.patches.length > 0;
  if (written) writePatches(plan.patches);
  // A patch in a pipe must keep every byte; one on a screen must not drive the terminal.
  const diff = terminal() ? plan.diff.split(/\r?\n/).map(oneLine).join('\n') : plan.diff;
  // `patches` holds whole settings files, which may hold secrets.
  if (flags.format === 'json') print(`${inertJson({ ...plan, patches: undefined, written })}\n`);
  else print(renderFixNotes(plan, written, textOptions(flags)) + diff);
  if ([plan.from, plan.to].some(isNewerThanData)) process.exitCode = EXIT.incomplete;
}

export function addFix(program: Command): void {
  const command = program
    .command('fix')
    .description('print a patch to the settings that restores what breaks')
    .option('--write', 'apply the patch')
    .option(
      '--take <id>',
      'include a choice: an edit that loosens a guard or copies from history; may be repeated',
      collect,
    )
    .option('--baseline <file>', "leave the findings accepted in this file alone (default: the project's)")
    .option('--no-baseline', 'fix accepted findings too');
  addOutputFlags(addComparisonFlags(command)).action(run);
}
