import { type Command, Option } from 'commander';
import { addOutputFlags, addSetupFlags, type OutputFlags, type SetupFlags } from './flags.js';
import { setupOptions } from './options.js';
import { print, textOptions } from './terminal.js';

interface ListingFlags extends SetupFlags, OutputFlags {
  readonly release?: string;
  readonly from?: string;
  readonly to?: string;
}

async function run(filter: string | undefined, flags: ListingFlags): Promise<void> {
  const { listSetup } = await import('../commands/setup/listing.js');
  const { renderListing } = await import('../report/setup-listing.js');
  const options = setupOptions(flags);
  const release = flags.release ?? flags.to ?? flags.from;
  const listing = await listSetup({ ...options, release, surface: flags.surface, filter });
  print(renderListing(listing, flags.format, textOptions(flags)));
}

export function addSetup(program: Command): void {
  const command = program
    .command('setup')
    .summary('the rules and hooks that one release loads')
    .description('Lists the merged rules and hooks as one release loads them, and what it drops and why.')
    .argument('[word]', 'only the entries whose text, scope or file holds this')
    .option('--release <version>', 'the release (default: the one in use, else the newest known)')
    // So that the main job's command line works here too.
    .addOption(new Option('--from <version>').hideHelp())
    .addOption(new Option('--to <version>').hideHelp());
  addOutputFlags(addSetupFlags(command)).action(run);
}
