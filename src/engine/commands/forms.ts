// What a listed command's arguments must look like for it to count as read-only.
import type { Mode } from '../../model/call.js';
import { type Behaviour, isListed } from '../../versions/behaviour.js';
import { type Arguments, hasFlag } from './flags.js';
import { filtersInput, printsLines } from './sed.js';

/** The whole argument list of commands that are read-only in one or two spellings. */
const FIXED_FORMS: Readonly<Record<string, RegExp>> = {
  pwd: /^$/,
  whoami: /^$/,
  alias: /^$/,
  'ip addr': /^$/,
  arch: /^(|-h|--help)$/,
  claude: /^(-h|--help)$/,
  node: /^(-v|--version)$/,
  python: /^--version$/,
  python3: /^--version$/,
  history: /^\d*$/,
  ifconfig: /^([a-z][\w-]*)?$/i,
  cd: /^[^\0]*$/,
  uniq: /^((-[fsw]\0\d+|-[a-z]+|--[a-z-]+(=[^\0]+)?)(\0|$))*$/i,
};

const FIND_ACTIONS = /^-(delete|exec|execdir|ok|okdir|fprint0?|fprintf|fls)$/;
const FIND_PATTERN_TESTS = /^-(i?name|i?path|i?regex|i?wholename|i?lname|printf)$/;
const JQ_FILE_FLAGS = /^(-f|-L|--(from-file|rawfile|slurpfile|run-tests|library-path))\b/;
const TEST_OPERATORS = /^-([bcdefghknprsuwxzGLNOS]|eq|ne|lt|le|gt|ge|nt|ot|ef|t)$/;
const SS_FILTER =
  /^(state|exclude|all|connected|established|listening|closed|[sd]port|src|dst|and|or|not|[^a-z]+|\w+-\w+)$/;
const OTHER_DAEMON = /^(-[a-zA-Z]*[Hc]|--(host|context|config|tls\w*)(=|$))/;
const OTHER_PODMAN = /^(-r$|--(url|connection|remote|identity)(=|$))/;

export const hasFindAction = (args: readonly string[]): boolean =>
  args.some((argument, i) => FIND_ACTIONS.test(argument) && !FIND_PATTERN_TESTS.test(args[i - 1] ?? ''));

function isReadOnlyFind(args: readonly string[], behaviour: Behaviour): boolean {
  if (args.includes('-files0-from') && behaviour.has('find-file-list-prompts')) return false;
  return !hasFindAction(args);
}

function isReadOnlyJq(args: readonly string[], behaviour: Behaviour): boolean {
  if (args.every((argument) => argument.startsWith('-'))) return false;
  if (args.some((argument) => JQ_FILE_FLAGS.test(argument) || /\benv\b|\$|\bsystem\s*\(/.test(argument))) return false;
  const loadsCode = args.some((argument) => /\b(include|import)\b|^-[a-z]+f/.test(argument));
  return !loadsCode || !behaviour.has('jq-modules-prompt');
}

function isReadOnlyTest(args: readonly string[], behaviour: Behaviour): boolean {
  const isNumber = (argument = ''): boolean => /^-?\d+$/.test(argument);
  const isPlain = args.every((argument, i) => {
    if (/^-(eq|ne|lt|le|gt|ge)$/.test(argument)) return isNumber(args[i - 1]) && isNumber(args[i + 1]);
    if (argument === '-t') return isNumber(args[i + 1]);
    return !argument.startsWith('-') || isNumber(argument) || TEST_OPERATORS.test(argument);
  });
  return isPlain || !behaviour.has('read-only-arguments-tightened');
}

function isReadOnlyPrintf([format = '', ...values]: readonly string[], behaviour: Behaviour): boolean {
  if (format.startsWith('-v')) return false;
  const evaluatesText = /%[-+ #\d.*]*[diouxXeEfgG]/.test(format) && values.some((value) => Number.isNaN(Number(value)));
  return !evaluatesText || !behaviour.has('printf-numbers-must-be-literal');
}

/** For a command without a list of flags. */
export function hasReadOnlyForm(command: string, args: readonly string[], behaviour: Behaviour, mode?: Mode): boolean {
  const has = (pattern: RegExp): boolean => args.some((argument) => pattern.test(argument));
  switch (command) {
    case 'find':
      return isReadOnlyFind(args, behaviour);
    case 'jq':
      return isReadOnlyJq(args, behaviour);
    case 'test':
    case '[':
      return isReadOnlyTest(args, behaviour);
    case 'printf':
      return isReadOnlyPrintf(args, behaviour);
    case 'sed':
      if (!printsLines(args)) return filtersInput(args);
      return mode !== 'acceptEdits' || behaviour.has('sed-prints-in-accept-edits');
    case 'which':
      return !has(/^-(?![as]+$|-all$|-help$|-version$|[vVh]$)/) || !behaviour.has('which-flags-limited');
    case 'docker ps':
    case 'docker images':
      if (has(OTHER_DAEMON)) return !behaviour.has('docker-other-daemon-prompts');
      return !has(OTHER_PODMAN) || !behaviour.has('podman-other-daemon-prompts');
    default:
      return FIXED_FORMS[command]?.test(args.join('\0')) ?? true;
  }
}

/** For a command whose flags are all listed. */
export function hasReadOnlyOperands(command: string, args: Arguments, behaviour: Behaviour): boolean {
  const { operands } = args;
  const has = (pattern: RegExp): boolean => operands.some((operand) => pattern.test(operand));
  switch (command) {
    case 'date':
      return !has(/^(?!\+)/);
    case 'hostname':
      return operands.length === 0 && args.flags.length <= 1;
    case 'ss':
      return operands.every((word) => SS_FILTER.test(word)) || !behaviour.has('ss-operands-limited');
    case 'lsof':
      return !has(/^\+m/) && (!has(/@/) || !behaviour.has('ss-operands-limited'));
    case 'man':
    case 'help':
      return !has(/\//) || !behaviour.has(command === 'man' ? 'read-only-arguments-tightened' : 'help-flags-prompt');
    case 'tput':
      return !has(/^(init|reset|clear|flash|[ir]s[123]|iprog|if|rf|mc[045]|mc5[ip]|pf(key|loc|x|xl)|[sr]mcup)$/);
    case 'ps':
      // BSD's `e` shows each process's environment.
      if ([...operands, ...args.flags.map(({ value = '' }) => value)].some(isBsdEnvironment)) return false;
      return !hasFlag(args, /^-e$/) || isPlainListing(args) || !behaviour.has('ps-forms-limited');
    case 'xargs':
      return operands[0] === undefined || isListed(behaviour, 'read-only-commands', `xargs ${operands[0]}`);
    default:
      return true;
  }
}

const isBsdEnvironment = (word: string): boolean => /^[a-zA-Z]+$/.test(word) && word.includes('e');

const isPlainListing = (args: Arguments): boolean =>
  args.operands.length === 0 && !hasFlag(args, /^-(?![AefFwjHLl]$|-)/);
