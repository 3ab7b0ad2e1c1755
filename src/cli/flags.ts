// The flags that commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_HOOK_BUDGET_SECONDS } from '../compare/hook-cache.js';
import { modeNamed } from '../compare/valid-options.js';
import { MODES, type Mode, SURFACES, type Surface } from '../model/call.js';
import { HOOK_MODES, type HookMode } from '../model/hook-mode.js';
import { MOMENT_ADVICE, parseMoment } from '../versions/named/moment.js';

export interface SetupFlags {
  readonly project?: readonly string[];
  readonly home?: string;
  readonly managedDir?: string;
  readonly settings?: string;
  readonly allowedTools?: readonly string[];
  readonly disallowedTools?: readonly string[];
  readonly addDir?: readonly string[];
  readonly pluginDir?: readonly string[];
  readonly dangerouslySkipPermissions?: boolean;
  readonly mode?: Mode;
  readonly surface: Surface;
}

export interface ComparisonFlags extends SetupFlags {
  readonly from?: string;
  readonly to?: string;
  readonly baseRef?: string;
  readonly toManagedDir?: string;
  readonly call?: readonly string[];
  readonly calls?: string;
  readonly history?: false | readonly string[];
  readonly since?: Date;
  readonly hooks: HookMode;
  readonly hookBudget: number;
  readonly hookFolder?: readonly string[];
  readonly strict?: boolean;
  readonly all?: boolean;
}

export interface OutputFlags<F extends string = 'text' | 'json'> {
  readonly format: F;
  readonly verbose?: boolean;
  readonly color?: boolean;
}

export const collect = (value: string, previous: readonly string[] | false = []): string[] => [
  ...(previous || []),
  value,
];

function parseSince(text: string): Date {
  const date = parseMoment(text);
  if (!date) throw new InvalidArgumentError(MOMENT_ADVICE);
  return date;
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Write a number of seconds above 0.');
  return Number(text);
}

export const addSetupFlags = (command: Command): Command =>
  command
    .optionsGroup('Setup:')
    .option('--project <dir>', 'the project (default: the working directory)', collect)
    .option('--home <dir>', 'the home folder (default: $HOME, and $CLAUDE_CONFIG_DIR)')
    .option('--managed-dir <dir>', "the folder of managed settings (default: the platform's)")
    .option('--settings <file-or-json>', 'as claude takes it')
    .option('--allowed-tools, --allowedTools <rules...>', 'as claude takes it')
    .option('--disallowed-tools, --disallowedTools <rules...>', 'as claude takes it')
    .option('--add-dir <dirs...>', 'as claude takes it')
    .option('--plugin-dir <dir>', 'as claude takes it', collect)
    .option('--dangerously-skip-permissions', 'as claude takes it')
    .option(
      '--permission-mode, --mode <mode>',
      `${MODES.join(', ')} (default: the one each release starts in)`,
      modeNamed,
    )
    .addOption(
      new Option('--surface <surface>', 'a terminal, claude -p, or the SDK').choices(SURFACES).default('interactive'),
    );

const addRangeFlags = (command: Command): Command =>
  command
    .optionsGroup('Releases:')
    .option('--from <version>', 'a release, stable, a date or an age like 14d (default: the one in use)')
    .option('--to <version>', 'the release you move to (default: the newest known)')
    .option('--base-ref <ref>', 'take both from the pin that moved since this git ref');

export const addHookFlags = (command: Command): Command =>
  command
    .optionsGroup('Hooks:')
    .addOption(
      new Option('--hooks <how>', 'run hooks in a sandbox, as they are, or not at all')
        .choices(HOOK_MODES)
        .default('contain'),
    )
    .option('--hook-budget <seconds>', 'the time for all hook runs together', parseSeconds, DEFAULT_HOOK_BUDGET_SECONDS)
    .option('--hook-folder <dir>', 'let contained hooks read this folder too; may be repeated', collect);

export const addComparisonFlags = (command: Command): Command =>
  addHookFlags(
    addSetupFlags(addRangeFlags(command).option('--to-managed-dir <dir>', 'other managed settings, on --to only')),
  )
    .optionsGroup('Calls:')
    .option('--call <call>', "check only this call, such as 'Bash(git push)'; may be repeated", collect)
    .option('--calls <file>', 'check only the calls in this JSON Lines file; - is standard input')
    .option('--history <path>', "replay these transcripts or stream-json logs, not the project's own", collect)
    .option('--no-history', 'generated calls only')
    .option('--since <date>', 'replay history from this date (2026-12-01) or age (30d) on', parseSince)
    .option('--strict', 'try every spelling of a call, and let each difference count')
    .option('--all', 'keep unchanged calls in the report');

export const addOutputFlags = (command: Command, formats: readonly string[] = ['text', 'json']): Command =>
  command
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'what to write to standard output').choices(formats).default('text'))
    .option('--verbose', 'leave nothing out of a text report')
    .option('--color', 'use colour (default: in a terminal, unless NO_COLOR is set)')
    .option('--no-color', 'use no colour');

/** Lets flags stand before a command's name as well as after it. */
export function passFlagsOn(program: Command, command: Command): void {
  for (const flag of program.options) {
    const name = flag.attributeName();
    if (program.getOptionValueSource(name) !== 'cli') continue;
    const own = command.options.find((other) => other.attributeName() === name);
    const value = program.getOptionValue(name);
    if (!own || own.argChoices?.includes(value) === false)
      command.error(`error: ${command.name()} does not take this --${flag.name()}`);
    command.setOptionValueWithSource(name, value, 'cli');
  }
}
