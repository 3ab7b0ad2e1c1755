import { type Behaviour, type ChangeId, isListed } from '../../../versions/behaviour.js';
import { hasFindAction } from '../../commands/forms.js';
import { unwrapped } from '../command.js';
import { HIDDEN_COMMENT, hidesComment } from '../source-checks.js';
import type { Assignment, Command, Script, ShellWord } from '../syntax.js';

type Words = readonly ShellWord[];

/** Arguments with which a program prompts, on every release or from a change on. */
interface Hazard {
  readonly reason: string;
  readonly shows: (args: Words) => boolean;
  readonly change?: ChangeId;
}

const JQ_FILE_FLAGS = /^(-[fL](?![A-Za-z])|--(from-file|rawfile|slurpfile|library-path)(=|$))/;
const SYSTEM_CALL = /\bsystem\s*\(/;
const AWK_COMMANDS = /(?<!\|)\|&?\s*("|getline)|@(load|include)|(@\w+|\b(system|extension))\s*\(/;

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
  { reason: 'a flag', shows: anyOf(/^-[a-z]*[luLRZ]/), change: 'declaration-flags-prompt' },
];
const OPTION: Hazard = { reason: 'a shell option', shows: () => true, change: 'shell-options-prompt' };

const HAZARDS = new Map<string, readonly Hazard[]>(
  Object.entries<readonly Hazard[]>({
    find: [
      {
        reason: 'an action',
        shows: (args) => hasFindAction(args.map(({ value }) => value)),
        change: 'find-actions-prompt',
      },
      { reason: 'a glob', shows: (args) => args.some(({ glob }) => glob), change: 'find-globs-prompt' },
    ],
    jq: [{ reason: 'a program or data from a file', shows: anyOf(JQ_FILE_FLAGS, SYSTEM_CALL) }],
    awk: AWK,
    gawk: AWK,
    declare: DECLARATION,
    typeset: DECLARATION,
    local: DECLARATION,
    export: [
      {
        reason: 'a computed value',
        shows: (args) => args.some(({ dynamic }) => dynamic),
        change: 'computed-exports-prompt',
      },
    ],
    set: [{ ...OPTION, shows: anyOf(/^posix$/) }],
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

const namesEnvironment = (text: string): boolean => text.includes('/proc/') && text.includes('/environ');

function findAssignmentHazard({ words, assignments }: Command, behaviour: Behaviour): string | undefined {
  if (assignments.some(({ name }) => name === 'IFS')) return 'an assignment to IFS';
  const isGuarded = ({ name, raw }: Assignment): boolean =>
    !/=\d+$/.test(raw) && isListed(behaviour, 'guarded-variables', name);
  return words.length === 0 && assignments.some(isGuarded) ? 'an assignment to a special variable' : undefined;
}

/** Why no wildcard or prefix rule may approve a command. */
export function findHazard(command: Command, behaviour: Behaviour): string | undefined {
  const inAssignments = command.assignments.length > 0 ? findAssignmentHazard(command, behaviour) : undefined;
  const words = unwrapped(command, behaviour, 'env');
  const name = words[0];
  if (inAssignments || !name) return inAssignments;
  if (name.dynamic) return 'a computed command name';
  const args = words.slice(1);
  const isLookup = name.value === 'command' && /^-[vV]$/.test(args[0]?.value ?? '');
  if (!isLookup && isListed(behaviour, 'unchecked-commands', name.value)) return `${name.value} can run other commands`;
  const named = args.concat(command.redirects.map(({ target }) => target));
  if (named.some(hidesComment)) return HIDDEN_COMMENT;
  if (named.some(({ value }) => namesEnvironment(value))) return "a process's environment";
  const hazard = HAZARDS.get(name.value)?.find(
    ({ shows, change }) => shows(args) && (!change || behaviour.has(change)),
  );
  return hazard && `${name.value} with ${hazard.reason}`;
}

/** A release does not know which program a `$(cat <<'EOF' …)` is for, so it reads each as jq or awk might. */
export function findHazardInMessages({ source, messages }: Script, behaviour: Behaviour): string | undefined {
  if (messages.length === 0) return undefined;
  const texts = messages.map((span) => source.slice(...span));
  const isCode =
    texts.some((text) => SYSTEM_CALL.test(text) || namesEnvironment(text)) ||
    (texts.some((text) => AWK_COMMANDS.test(text)) && behaviour.has('awk-commands-prompt'));
  if (isCode) return 'heredoc text that looks like code';
  const isOption = texts.some((text) => /^.*\n-+\w/.test(text)) && behaviour.has('option-like-messages-prompt');
  return isOption ? 'heredoc text that looks like an option' : undefined;
}
