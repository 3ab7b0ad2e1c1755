import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import { HIDDEN_COMMENT, hidesComment } from '../source-checks.js';
import type { Assignment, Command, Script, ShellWord } from '../syntax.js';
import { unwrap } from '../wrappers.js';

const FIND_ACTIONS = /^-(exec|execdir|ok|okdir|delete|fprint|fprint0|fprintf|fls)$/;
const JQ_FILE_FLAGS = /^(-[fL](?![A-Za-z])|--(from-file|rawfile|slurpfile|library-path)(=|$))/;
const SYSTEM_CALL = /\bsystem\s*\(/;
const AWK_COMMANDS = /(?<!\|)\|&?\s*("|getline)|@(load|include)|(@\w+|\b(system|extension))\s*\(/;

const isFindAction = ({ value }: ShellWord, i: number, args: readonly ShellWord[]): boolean =>
  FIND_ACTIONS.test(value) && !/^-i?(name|path|regex)$/.test(args[i - 1]?.value ?? '');

const namesEnvironment = (text: string): boolean => text.includes('/proc/') && text.includes('/environ');

function findInArguments(name: string, args: readonly ShellWord[], behaviour: Behaviour): string | undefined {
  const some = (pattern: RegExp): boolean => args.some(({ value }) => pattern.test(value));
  switch (name) {
    case 'find':
      if (args.some(isFindAction) && behaviour.has('find-actions-prompt')) return 'find with an action';
      return args.some(({ glob }) => glob) && behaviour.has('find-globs-prompt') ? 'find with a glob' : undefined;
    case 'jq':
      return some(JQ_FILE_FLAGS) || some(SYSTEM_CALL) ? 'jq with a program or data from a file' : undefined;
    case 'awk':
    case 'gawk':
      return (some(AWK_COMMANDS) || some(/^(-f|--file)/)) && behaviour.has('awk-commands-prompt')
        ? 'awk that may run commands'
        : undefined;
    case 'declare':
    case 'typeset':
    case 'local':
      if (some(/^-[a-z]*[niaA]/)) return `${name} with a flag`;
      return some(/^-[a-z]*[luLRZ]/) && behaviour.has('declaration-flags-prompt') ? `${name} with a flag` : undefined;
    case 'set':
    case 'shopt':
    case 'setopt':
    case 'unsetopt':
      return (name !== 'set' || some(/^posix$/)) && behaviour.has('shell-options-prompt')
        ? 'a shell option'
        : undefined;
    case '[[':
      if (args.some(({ raw }) => /^[^'"\\]*&/.test(raw)) && behaviour.has('ampersand-in-test-prompts'))
        return '& in a test';
      return args.slice(0, -1).some(({ value }) => value === ']]') && behaviour.has('brackets-in-test-prompt')
        ? ']] in a test'
        : undefined;
    case 'export':
      return args.some(({ dynamic }) => dynamic) && behaviour.has('computed-exports-prompt')
        ? 'export of a computed value'
        : undefined;
    default:
      return undefined;
  }
}

/** Why no wildcard or prefix rule may approve a command. */
export function findHazard({ words, assignments, redirects }: Command, behaviour: Behaviour): string | undefined {
  if (assignments.some(({ name }) => name === 'IFS')) return 'an assignment to IFS';
  const isGuarded = ({ name, raw }: Assignment): boolean =>
    !/=\d+$/.test(raw) && isListed(behaviour, 'guarded-variables', name);
  if (words.length === 0 && assignments.some(isGuarded)) return 'an assignment to a special variable';
  const [name, ...args] = unwrap(words, behaviour, 'env');
  if (!name) return undefined;
  if (name.dynamic) return 'a computed command name';
  const isLookup = name.value === 'command' && /^-[vV]$/.test(args[0]?.value ?? '');
  if (!isLookup && isListed(behaviour, 'unchecked-commands', name.value)) return `${name.value} can run other commands`;
  const named = [...args, ...redirects.map(({ target }) => target)];
  if (named.some(hidesComment)) return HIDDEN_COMMENT;
  if (named.some(({ value }) => namesEnvironment(value))) return "a process's environment";
  return findInArguments(name.value, args, behaviour);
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
