import type { Command } from 'commander';
import { findReleaseInUse } from '../calls/history/name-releases.js';
import { defaultOptions } from '../setup/locations.js';
import { OLDEST } from '../versions/releases.js';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, textOptions } from './terminal.js';

async function run(id: string | undefined, flags: ComparisonFlags & OutputFlags): Promise<void> {
  const { renderCatalogue, renderChange } = await import('../report/catalogue.js');
  if (id !== undefined) {
    const { findChange } = await import('../commands/changes/catalogue-entry.js');
    return print(renderChange(findChange(id), flags.format, textOptions(flags)));
  }
  const { listChanges } = await import('../commands/changes/catalogue.js');
  const options = await checkOptions(flags);
  // The catalogue is worth reading where Claude Code is not installed, too.
  const isKnown = options.from ?? options.baseRef ?? (await findReleaseInUse(defaultOptions(options), options.history));
  const from = isKnown ? options.from : OLDEST;
  print(renderCatalogue(await listChanges({ ...options, from }), flags.format, textOptions(flags)));
}

export function addChanges(program: Command): void {
  const command = program
    .command('changes')
    .summary('the known changes in a range, or one in full')
    .description('Lists the known changes between two releases, marking those that touch this setup.')
    .argument('[id]', 'show this change in full, with its evidence');
  addOutputFlags(addComparisonFlags(command)).action(run);
}
