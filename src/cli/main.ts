import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT } from '../compare/exit-status.js';
import { InputError } from '../support/errors.js';
import { NEWEST, OLDEST } from '../versions/releases.js';
import { addChanges } from './changes.js';
import { addCheck } from './check.js';
import { addExplain } from './explain.js';
import { addFix } from './fix.js';
import { passFlagsOn } from './flags.js';
import { addNotice } from './notice.js';
import { addSetup } from './setup.js';
import { addSupports } from './supports.js';
import { print, tell } from './terminal.js';
import { addVerify } from './verify.js';

const program = new Command('cc-upgrade-check')
  .description(
    `Reports what breaks in your settings and hooks between two versions of Claude Code (${OLDEST} to ${NEWEST}).`,
  )
  .version(manifest.version)
  .enablePositionalOptions()
  .hook('preSubcommand', passFlagsOn)
  // Without their aliases, the flags leave room for their descriptions.
  .configureHelp({
    minWidthToWrap: 30,
    optionTerm: ({ flags }) => flags.replace(/^--\S+, /, ''),
    subcommandTerm: (command) => command.name(),
  })
  .exitOverride()
  .configureOutput({ writeOut: print, outputError: (message) => tell(message.trimEnd()) })
  .addHelpText('after', '\nExit status: 0 nothing breaks, 1 something does, 2 bad usage or input, 3 incomplete.');

addExplain(program);
addChanges(program);
addSetup(program);
addFix(program);
addVerify(program);
addSupports(program);
addNotice(program);
// Last, since a command inherits the settings that the program has when it is added.
addCheck(program);

program.parseAsync().catch((error: unknown) => {
  // Never status 1, which a gate reads as a finding.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.badInput;
  if (error instanceof InputError) tell(`error: ${error.message}`);
  else if (!(error instanceof CommanderError))
    tell(`error: a fault in cc-upgrade-check; please report it.\n${(error as Error).stack}`);
});
