import type { Behaviour } from '../../../versions/behaviour.js';

const PRINT_COMMAND = /^(\d+(,\d+)?)?p$/;
const LOOKS_LIKE_W_OR_E = /^[\d,]*[wWe]|^s.*[wWeE]$|\/[^/]*\s[wWeE]/;
const FLAGS_OF_SUBSTITUTION = /s([^\\]).*?\1.*?\1(.*)/;
const HARMLESS_FLAGS = /^[gpimIM]*[1-9]?[gpimIM]*$/;
const BARE_IN_PLACE = /^-[Er]*i$/;

const PRINT_FLAGS = /^(-[nErz]+|--(quiet|silent|regexp-extended|zero-terminated|posix))$/;
const QUIET = /^(-[Erz]*n|--quiet|--silent)/;
const SUBSTITUTION_FLAGS = /^(-[Er]+|--(regexp-extended|posix))$/;
const IN_PLACE_FLAGS = /^(-[Eri]+|--(regexp-extended|posix|in-place))$/;

function partsOf(args: readonly string[]): { flags: string[]; script: string; files: string[] } {
  const [script = '', ...files] = args.filter((argument) => !argument.startsWith('-'));
  return { flags: args.filter((argument) => argument.startsWith('-')), script, files };
}

/** `sed -n 1,5p`: prints lines by number. */
export function printsLines(args: readonly string[]): boolean {
  const { flags, script } = partsOf(args);
  return (
    flags.every((flag) => PRINT_FLAGS.test(flag)) &&
    flags.some((flag) => QUIET.test(flag)) &&
    script.split(';').every((command) => PRINT_COMMAND.test(command.trim()))
  );
}

const ODD_SYNTAX = /[^ -~]|[{};#]|^[!,]|[/\d$]!|\d\s*~\s*\d|,\s*[+-]|\\[|#%@/]|s\\|^[aic][ \\]/;
const WRITES_OR_RUNS = /[wWeE]/;

/** Releases look for the commands `w` and `e` loosely: `s/key/value/` has a `y`, and so might be `y/…/…/;e`. */
function seemsDangerous(script: string): boolean {
  if (ODD_SYNTAX.test(script) || LOOKS_LIKE_W_OR_E.test(script)) return true;
  const flags = FLAGS_OF_SUBSTITUTION.exec(script)?.[2] ?? '';
  return WRITES_OR_RUNS.test(/y[^\\]/.test(script) ? script : flags);
}

/** One `s/a/b/`, without anything that a release could mistake for a command that writes or executes. */
function isPlainSubstitution(script: string): boolean {
  if (seemsDangerous(script)) return false;
  const parts = script.replace(/\\./g, '_').split('/');
  return parts.length === 4 && parts[0] === 's' && HARMLESS_FLAGS.test(parts[3] as string);
}

/** `sed s/a/b/` in a pipeline. */
export function filtersInput(args: readonly string[]): boolean {
  const { flags, script, files } = partsOf(args);
  return files.length === 0 && flags.every((flag) => SUBSTITUTION_FLAGS.test(flag)) && isPlainSubstitution(script);
}

/** `sed -i s/a/b/ file`, or the same without `-i`. */
export function substitutes(args: readonly string[], behaviour: Behaviour): boolean {
  const { flags, script } = partsOf(args);
  if (!flags.every((flag) => IN_PLACE_FLAGS.test(flag)) || !isPlainSubstitution(script)) return false;
  // BSD's sed takes the word after -i for a suffix, and the next for the script.
  const at = args.indexOf(script);
  const file = BARE_IN_PLACE.test(args[at - 1] ?? '') ? args[at + 1] : undefined;
  return !(file && seemsDangerous(file) && behaviour.has('sed-file-read-as-script'));
}
