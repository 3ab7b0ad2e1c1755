import type { ChangeId } from '../../../versions/behaviour.js';
import { hasFindAction } from '../../commands/forms.js';
import { AWKS } from '../../commands/operands.js';
import { seemsGlob } from '../spellings.js';
import type { Command, ShellWord } from '../syntax.js';

type Words = readonly ShellWord[];

/** Arguments with which a program prompts, on every release or from a change on. */
interface Hazard {
  readonly reason: string;
  readonly shows: (args: Words, command: Command) => boolean;
  readonly change?: ChangeId;
  /** The change with which it stops again. */
  readonly until?: ChangeId;
}

const JQ_FILE_FLAGS = /^(-[fL](?![A-Za-z])|--(from-file|rawfile|slurpfile|library-path)(=|$))/;
export const SYSTEM_CALL = /\bsystem\s*\(/;
export const AWK_COMMANDS = /(?<!\|)\|&?\s*("|getline)|@(load|include)|(@\w+|\b(system|extension))\s*\(/;

const anyOf =
  (...patterns: RegExp[]): Hazard['shows'] =>
  (args) =>
    args.some(({ value }) => patterns.some((pattern) => pattern.test(value)));

const AWK: readonly Hazard[] = [
  {
    reason: 'a program that may run commands',
    shows: anyOf(AWK_COMMANDS, /^(-f|--file)/),
    change: 'awk-commands-prompt',
  },
];
const DECLARATION: readonly Hazard[] = [
  { reason: 'a flag', shows: anyOf(/^-[a-z]*[niaA]/) },
  { reason: 'a flag', shows: anyOf(/^-[a-z]*[EF]/), change: 'float-declarations-prompt' },
  { reason: 'a flag', shows: anyOf(/^-[a-z]*[luLRZ]/), change: 'declaration-flags-prompt' },
];
const NUMERIC_EXPORT: Hazard = { reason: 'a flag', shows: anyOf(/^-[a-z]*[iEF]/), change: 'numeric-exports-prompt' };
const OPTION: Hazard = { reason: 'a shell option', shows: () => true, change: 'shell-options-prompt' };
const FIND_TEST_WITH_VALUE =
  /^-(i?(l?name|path|regex|wholename)|[ac]?newer|[acm](time|min)|m(ax|in)depth|x?type|size|user|group|perm|printf)$/;

/** Such an argument could turn out to be an action. */
const hasComputedOperand = (args: Words): boolean =>
  args.some(({ dynamic }, i) => dynamic && !FIND_TEST_WITH_VALUE.test(args[i - 1]?.value ?? ''));

const HARMLESS_OPTION =
  /^(errexit|nounset|pipefail|xtrace|verbose|noglob|noclobber|physical|errtrace|functrace|monitor|notify|hashall|ignoreeof|vi|emacs)$/;

/** The arguments of `set` before `--`, after which they are only values. */
function optionsIn(args: Words): string[] {
  const values = args.map(({ value }) => value);
  return values.includes('--') ? values.slice(0, values.indexOf('--')) : values;
}

const namesOddOption = (args: Words): boolean =>
  optionsIn(args).some((name, i, all) => /^[-+]\w*o$/.test(all[i - 1] ?? '') && !HARMLESS_OPTION.test(name));

export const HAZARDS = new Map<string, readonly Hazard[]>(
  Object.entries<readonly Hazard[]>({
    find: [
      {
        reason: 'an action',
        shows: (args) => hasFindAction(args.map(({ value }) => value)),
        change: 'find-actions-prompt',
      },
      { reason: 'a glob', shows: (args) => args.some(({ glob }) => glob), change: 'find-globs-prompt' },
      {
        reason: 'a glob',
        shows: (args, { rebuilt }) => !!rebuilt && args.some(seemsGlob),
        change: 'find-globs-prompt',
        until: 'rebuilt-find-keeps-quotes',
      },
      { reason: 'a computed argument', shows: hasComputedOperand, change: 'computed-find-operands-prompt' },
    ],
    jq: [{ reason: 'a program or data from a file', shows: anyOf(JQ_FILE_FLAGS, SYSTEM_CALL) }],
    xargs: [
      {
        reason: 'arguments that are not known',
        shows: ([program]) => /^(find|jq)$/.test(program?.value ?? ''),
        change: 'xargs-find-and-jq-prompt',
      },
      ...AWK.map(
        (hazard): Hazard => ({
          ...hazard,
          shows: ([program, ...args], command) => AWKS.includes(program?.value ?? '') && hazard.shows(args, command),
        }),
      ),
    ],
    ...Object.fromEntries(AWKS.map((name) => [name, AWK])),
    declare: DECLARATION,
    typeset: DECLARATION,
    local: DECLARATION,
    export: [
      NUMERIC_EXPORT,
      {
        reason: 'a computed value',
        shows: (args) => args.some(({ dynamic }) => dynamic),
        change: 'computed-exports-prompt',
      },
    ],
    readonly: [NUMERIC_EXPORT],
    set: [
      { ...OPTION, shows: namesOddOption },
      {
        reason: 'a shell option',
        shows: (args) => optionsIn(args).some((flag) => /^[-+]\w*[^-+eufxvnmbhoCETP]/.test(flag)),
        change: 'shell-flags-prompt',
      },
    ],
    shopt: [OPTION],
    setopt: [OPTION],
    unsetopt: [OPTION],
    '[[': [
      {
        reason: 'an unquoted &',
        shows: (args) => args.some(({ raw }) => /^[^'"\\]*&/.test(raw)),
        change: 'ampersand-in-test-prompts',
      },
      {
        reason: 'a quoted ]]',
        shows: (args) => args.slice(0, -1).some(({ value }) => value === ']]'),
        change: 'brackets-in-test-prompt',
      },
    ],
  }),
);
