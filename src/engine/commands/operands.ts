// Which arguments of a command a release takes for paths.
import { type Behaviour, type ChangeId, isListed } from '../../versions/behaviour.js';
import type { Access } from '../paths/location.js';
import { filtersInput, printsLines } from './sed.js';
import type { Word } from './types.js';

export interface Operands {
  readonly access: Access;
  readonly paths: readonly Word[];
}

interface Syntax {
  /** Flags whose value is the next word, and no path. */
  readonly skips?: RegExp;
  /** Flags that supply the pattern or script, which is otherwise the first operand. */
  readonly patternFrom?: RegExp;
  /** Flags whose value is a file that is read. */
  readonly reads?: RegExp;
}

const GREP: Syntax = {
  skips: /^(-[efmABC]|--(regexp|file|(in|ex)clude(-dir)?|max-count|(after-|before-)?context))$/,
  patternFrom: /^(-[ef]|--regexp|--file)$/,
  reads: /^(-f|--file)$/,
};
const RG: Syntax = {
  ...GREP,
  skips: /^(-[eftTgmrABC]|--(regexp|file|type(-not)?|glob|max-(count|depth)|replace|(after-|before-)?context))$/,
};
const SYNTAXES: Readonly<Record<string, Syntax>> = {
  grep: GREP,
  egrep: GREP,
  fgrep: GREP,
  rg: RG,
  jq: { skips: /^(-[fL]|--(arg|argjson|slurpfile|rawfile|from-file|indent))$/, patternFrom: /^(-f|--from-file)$/ },
  sed: { skips: /^(-e|--expression)$/, patternFrom: /^(-[ef]|--expression|--file)$/ },
  awk: { skips: /^(-[Fv]|--field-separator|--assign)$/, patternFrom: /^(-f|--file)$/ },
  'git grep': GREP,
};
const DELIMITER_FLAGS: Readonly<Record<string, RegExp>> = {
  cut: /^(-[dfbc]|--(delimiter|fields|bytes|characters|output-delimiter))$/,
  paste: /^(-d|--delimiters)$/,
  column: /^(-[soc]|--(separator|output-separator|output-width))$/,
};
/** Options of any reader whose value is a file, with the change that has it checked. */
const FILE_OPTIONS = new Map<string, ChangeId>([
  ['--exclude-from', 'more-readers-checked'],
  ['--from-file', 'option-values-checked'],
  ['--to-file', 'option-values-checked'],
  ['--files0-from', 'option-values-checked'],
]);
const STANDARD_DEVICES = /^\/dev\/(null|std(out|err)|tty)$/;
const FIND_PATH_TESTS = /^-([ac]?newer|samefile|i?path|i?wholename|i?lname)$/;

export const AWKS = ['awk', 'gawk', 'mawk', 'nawk'];
export const TRANSFERS = /^(cp|mv)$/;
export const REMOVALS = /^(rm|rmdir)$/;
/** Commands that open none of their arguments. */
export const PRINTS_ARGUMENTS = /^(echo|printf|test|\[)$/;

export const literal = (value: string): Word => ({ value, raw: value, dynamic: false, glob: false });

export const isRecursive = (words: readonly Word[]): boolean =>
  words.some(({ value }) => /^-(\w*[rR]|-recursive)/.test(value));

function pathsIn(args: readonly Word[], { skips, patternFrom, reads }: Syntax, behaviour: Behaviour): Word[] {
  const operands: Word[] = [];
  const read: Word[] = [];
  let needsPattern = patternFrom !== undefined;
  let flagsEnded = false;
  for (let i = 0; i < args.length; i++) {
    const word = args[i] as Word;
    if (flagsEnded || !word.value.startsWith('-')) operands.push(word);
    else if (word.value === '--') flagsEnded = true;
    else {
      const equals = word.value.indexOf('=');
      const name = equals < 0 ? word.value : word.value.slice(0, equals);
      if (patternFrom?.test(name)) needsPattern = false;
      const change = reads?.test(name) ? 'pattern-files-checked' : FILE_OPTIONS.get(name);
      const isRead = change !== undefined && behaviour.has(change);
      if (!isRead && !skips?.test(name)) continue;
      const value = equals < 0 ? args[++i] : { ...word, value: word.value.slice(equals + 1) };
      if (value && isRead) read.push(value);
    }
  }
  // A pattern that the shell expands may turn into file names.
  const expands = needsPattern && operands[0]?.glob && behaviour.has('expanded-patterns-checked');
  return read.concat(needsPattern && !expands ? operands.slice(1) : operands);
}

function findPaths(args: readonly Word[]): Word[] {
  const expression = args.findIndex(({ value }) => /^-(?![HLP-]$)/.test(value));
  return args.filter(({ value }, i) =>
    expression < 0 || i < expression ? !value.startsWith('-') : FIND_PATH_TESTS.test(args[i - 1]?.value ?? ''),
  );
}

function readPaths(name: string, args: readonly Word[], behaviour: Behaviour): Word[] {
  const command = AWKS.includes(name) ? 'awk' : name;
  if (command === 'find') return findPaths(args);
  if (command === 'cd' && args.length === 0) return [literal('~')];
  const delimiters = DELIMITER_FLAGS[command];
  const hasValue =
    delimiters && args.some(({ value }, i) => delimiters.test(value) && /^[/~$%=]/.test(args[i + 1]?.value ?? ''));
  if (hasValue && behaviour.has('delimiters-are-not-paths')) return pathsIn(args, { skips: delimiters }, behaviour);
  const hasProgramAsPath = command === 'awk' && args.some(({ value }) => /^\/|[$%]/.test(value));
  if (hasProgramAsPath && !behaviour.has('delimiters-are-not-paths')) return pathsIn(args, {}, behaviour);
  const paths = pathsIn(args, SYNTAXES[command] ?? {}, behaviour);
  if (command === 'tr') return paths.slice(args.some(({ value }) => /^-(\w*d|-delete)/.test(value)) ? 1 : 2);
  return paths;
}

/** `git -C folder diff a` as `git diff folder/a`. */
function withoutGitFolder(words: readonly Word[]): readonly Word[] {
  if (words[1]?.value !== '-C') return words;
  const [git, , folder, subcommand, ...args] = words;
  if (git?.value !== 'git' || !folder || subcommand?.value !== 'diff') return words;
  const inFolder = (word: Word): Word =>
    /^[-/~]/.test(word.value) ? word : { ...word, value: `${folder.value}/${word.value}` };
  return [git, subcommand, ...args.map(inFolder)];
}

/** The files that a command reads or writes, if it is one that a release knows. */
export function operandsOf(written: readonly Word[], behaviour: Behaviour): Operands | undefined {
  const words = withoutGitFolder(written);
  const name = words[0]?.value ?? '';
  const command = name === 'git' && words[1] ? `git ${words[1].value}` : name;
  const args = words.slice(name === 'git' ? 2 : 1);
  if (command === 'sed') {
    const values = args.map(({ value }) => value);
    const reads =
      (printsLines(values) || filtersInput(values)) &&
      !(args.some(({ glob }) => glob) && behaviour.has('sed-globs-count-as-writes'));
    // The empty suffix of BSD's `sed -i ''` is not taken for the script.
    const named = args.filter(({ value }) => value !== '');
    return { access: reads ? 'read' : 'write', paths: readPaths(command, named, behaviour) };
  }
  if (isListed(behaviour, 'file-writers', command)) {
    const paths = pathsIn(args, {}, behaviour).filter(
      ({ value }) => command !== 'tee' || !STANDARD_DEVICES.test(value),
    );
    return { access: 'write', paths };
  }
  const comparesFiles = command === 'git diff' && args.some(({ value }) => value === '--no-index');
  if (!comparesFiles && !isListed(behaviour, 'file-readers', command)) return undefined;
  const isEmptySide = ({ value }: Word): boolean =>
    value === '/dev/null' && command === 'git diff' && behaviour.has('git-operands-checked');
  const paths = readPaths(command, args, behaviour).filter((path) => !isEmptySide(path));
  const readsHere =
    paths.length === 0 && (/^(ls|find|rg)$/.test(command) || (/grep$/.test(command) && isRecursive(args)));
  return { access: 'read', paths: readsHere ? [literal('.')] : paths };
}
