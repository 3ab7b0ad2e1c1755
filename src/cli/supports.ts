import type { Command } from 'commander';
import { EXIT } from '../compare/exit-status.js';
import { inertJson } from '../report/inert.js';
import { addHookFlags, addOutputFlags, addSetupFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, textOptions } from './terminal.js';

async function run(flags: ComparisonFlags & OutputFlags): Promise<void> {
  const [{ supports }, { renderSupport }] = await Promise.all([
    import('../commands/supports/supports.js'),
    import('../report/text/support.js'),
  ]);
  const support = await supports(await checkOptions(flags));
  print(flags.format === 'json' ? `${inertJson(support)}\n` : renderSupport(support, textOptions(flags)));
  if (support.promised?.holds === false) process.exitCode = EXIT.finding;
  else if (support.promised && support.incomplete.length + support.caveats.length > 0)
    process.exitCode = EXIT.incomplete;
}

export function addSupports(program: Command): void {
  const command = program
    .command('supports')
    .description('the releases on which this setup or plugin works as on the newest')
    .optionsGroup('Releases:')
    .option('--from <version>', 'the oldest release that you promise: fail if it does not work')
    .option('--to <version>', 'the release that the others are held against (default: the newest known)');
  addHookFlags(addSetupFlags(command)).option('--strict', 'also require that guards catch the same rare spellings');
  addOutputFlags(command).action(run);
}
