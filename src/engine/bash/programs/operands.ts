// Which arguments of a command a release takes for paths.

import { type Behaviour, type ChangeId, isListed } from '../../../versions/behaviour.js';
import type { Access } from '../../paths/location.js';
import { plainWord, type Word } from '../parse/syntax.js';
import { fullNameOf, matchesDated, nameOf, type Program, programNamed } from './lookup.js';
import { filtersInput, printsLines } from './sed.js';

type Files = NonNullable<Program['files']>;

export interface Operands {
  readonly access: Access;
  readonly paths: readonly Word[];
  /** Set when it reads all that is below a folder among them. */
  readonly searches: boolean;
}

/** Options of any reader whose value is a file, with the change that has it checked. */
const FILE_OPTIONS = new Map<string, ChangeId>([
  ['--exclude-from', 'more-readers-checked'],
  ['--from-file', 'option-values-checked'],
  ['--to-file', 'option-values-checked'],
  ['--files0-from', 'option-values-checked'],
]);
const RECURSIVE_FLAG = /^-(\w*[rR]|-recursive)/;
const DELIMITER_LIKE_PATH = /^[/~$%=]/;
const FIND_EXPRESSION = /^-(?![HLP-]$)/;
const FIND_PATH_TESTS = /^-([ac]?newer|samefile|i?path|i?wholename|i?lname)$/;
const TR_DELETES = /^-(\w*d|-delete)/;

export const isRecursive = (words: readonly Word[]): boolean => words.some(({ value }) => RECURSIVE_FLAG.test(value));

function pathsIn(args: readonly Word[], { valued, patternFrom, patternFile }: Files, behaviour: Behaviour): Word[] {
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
      const change = patternFile?.test(name) ? 'pattern-files-checked' : FILE_OPTIONS.get(name);
      const isRead = change !== undefined && behaviour.has(change);
      if (!isRead && !valued?.test(name)) continue;
      const value = equals < 0 ? args[++i] : { ...word, value: word.value.slice(equals + 1) };
      if (value && isRead) read.push(value);
    }
  }
  // A pattern that the shell expands may turn into file names.
  const expands = needsPattern && operands[0]?.glob && behaviour.has('expanded-patterns-checked');
  return read.concat(needsPattern && !expands ? operands.slice(1) : operands);
}

function pathsOfFind(args: readonly Word[]): Word[] {
  const expression = args.findIndex(({ value }) => FIND_EXPRESSION.test(value));
  return args.filter(({ value }, i) =>
    expression < 0 || i < expression ? !value.startsWith('-') : FIND_PATH_TESTS.test(args[i - 1]?.value ?? ''),
  );
}

/** The entry as a release applies it to these arguments. */
function syntaxFor(args: readonly Word[], files: Files, behaviour: Behaviour): Files {
  const { delimiters, patternAsPath } = files;
  const isPathLike = ({ value }: Word, i: number): boolean =>
    !!delimiters?.test(value) && DELIMITER_LIKE_PATH.test(args[i + 1]?.value ?? '');
  if (delimiters && args.some(isPathLike) && behaviour.has('delimiters-are-not-paths')) return { valued: delimiters };
  return patternAsPath && args.some(({ value }) => matchesDated(patternAsPath, value, behaviour)) ? {} : files;
}

function pathsOf(command: string, args: readonly Word[], files: Files, behaviour: Behaviour): Word[] {
  if (command === 'find') return pathsOfFind(args);
  if (command === 'cd' && args.length === 0) return [plainWord('~')];
  // The empty suffix of BSD's `sed -i ''` is not taken for the script.
  const named = command === 'sed' ? args.filter(({ value }) => value !== '') : args;
  const paths = pathsIn(named, syntaxFor(args, files, behaviour), behaviour);
  if (command === 'tr') return paths.slice(args.some(({ value }) => TR_DELETES.test(value)) ? 1 : 2);
  return files.ignores ? paths.filter(({ value }) => !matchesDated(files.ignores, value, behaviour)) : paths;
}

function accessOf(command: string, args: readonly Word[], behaviour: Behaviour): Access | undefined {
  if (command === 'sed') {
    const values = args.map(({ value }) => value);
    if (!printsLines(values) && !filtersInput(values)) return 'write';
    return args.some(({ glob }) => glob) && behaviour.has('sed-globs-count-as-writes') ? 'write' : 'read';
  }
  if (isListed(behaviour, 'file-writers', command)) return 'write';
  const comparesFiles = command === 'git diff' && args.some(({ value }) => value === '--no-index');
  return comparesFiles || isListed(behaviour, 'file-readers', command) ? 'read' : undefined;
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
  const command = fullNameOf(words);
  const args = words.slice(command === nameOf(words) ? 1 : 2);
  const access = accessOf(command, args, behaviour);
  if (!access) return undefined;
  const { files = {} } = programNamed(command);
  const does = (reach: Files['searches']): boolean =>
    reach === 'always' || (reach === 'recursively' && isRecursive(args));
  const paths = pathsOf(command, args, files, behaviour);
  const searches = words === written && does(files.searches);
  return { access, paths: paths.length === 0 && does(files.readsHere) ? [plainWord('.')] : paths, searches };
}
