import type { Mode } from '../../../model/call.js';
import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import type { Word } from '../parse/syntax.js';
import { hasFlagList, readListedFlags } from './flags.js';
import { findHazardOf } from './hazards.js';
import { nameOf, programNamed, programOf } from './lookup.js';
import { filtersInput, printsLines } from './sed.js';

/** The longest listed name, such as `git stash list`, has this many words. */
const LONGEST_NAME = 3;

const ESCAPED_DASH = /^(\\-|-\\)/;
const EMPTY_BRACKETS = /^[^'"\\]*\[\]/;
const ESCAPED_WILDCARD = /^[^'"]*\\[*?[]/;
/** What older releases refused in the arguments of a command without a list of flags. */
const PUNCTUATION = /[<>()$`|{}&;\n]/;

const valuesOf = (words: readonly Word[]): string[] => words.map(({ value }) => value);

/** The longest listed name that the words start with, and the words after it. */
function listedName(words: readonly Word[], behaviour: Behaviour): [string, readonly Word[]] | undefined {
  if (nameOf(words).includes(' ')) return undefined;
  for (let length = programOf(words).hasSubcommands ? Math.min(LONGEST_NAME, words.length) : 1; length > 0; length--) {
    const command = length === 1 ? nameOf(words) : valuesOf(words.slice(0, length)).join(' ');
    if (isListed(behaviour, 'read-only-commands', command)) return [command, words.slice(length)];
  }
  return undefined;
}

/** Text that a shell might expand, even though it is quoted. */
const looksExpandable = ({ value, dynamic }: Word): boolean =>
  (!dynamic && /[$`]/.test(value)) || (value.includes('{') && /,|\.\./.test(value));

/** The first releases that parsed Bash kept the backslash, and so took `\-o` for an operand. */
function asSeen(word: Word, behaviour: Behaviour): Word {
  const hidesFlag = word.raw !== word.value && ESCAPED_DASH.test(word.raw) && behaviour.has('bash-syntax-tree');
  return hidesFlag && !behaviour.has('escaped-flags-prompt') ? { ...word, value: word.raw } : word;
}

const isPattern = ({ glob, raw }: Word, behaviour: Behaviour): boolean =>
  glob || EMPTY_BRACKETS.test(raw) || (ESCAPED_WILDCARD.test(raw) && !behaviour.has('bash-syntax-tree'));

function hasListedFlags(command: string, words: readonly Word[], behaviour: Behaviour): boolean {
  const listed = words.some(looksExpandable) ? undefined : readListedFlags(command, valuesOf(words), behaviour);
  if (!listed || (words.some(({ dynamic }) => dynamic) && behaviour.has('computed-arguments-void-flag-lists')))
    return false;
  const started = programNamed(command).wrapper && listed.operands[0];
  if (started !== undefined && !isListed(behaviour, 'read-only-commands', `${command} ${started}`)) return false;
  return !findHazardOf(command, 'notReadOnly', { words, ...listed }, behaviour);
}

function isReadOnlySed(words: readonly Word[], behaviour: Behaviour, mode?: Mode): boolean {
  if (words.some(looksExpandable)) return false;
  if (!printsLines(valuesOf(words))) return filtersInput(valuesOf(words));
  return mode !== 'acceptEdits' || behaviour.has('sed-prints-in-accept-edits');
}

/** Whether a release runs the command without a rule, if its files are in order. */
export function isReadOnly(written: readonly Word[], behaviour: Behaviour, mode?: Mode): boolean {
  const [command, args] = listedName(written, behaviour) ?? [];
  if (!command || !args) return false;
  if (args.some((word) => isPattern(word, behaviour))) return isListed(behaviour, 'read-only-with-globs', command);
  const words = args.map((word) => asSeen(word, behaviour));
  if (hasFlagList(command)) return hasListedFlags(command, words, behaviour);
  if (command === 'sed') return isReadOnlySed(words, behaviour, mode);
  if (findHazardOf(command, 'notReadOnly', { words }, behaviour)) return false;
  const { punctuation = PUNCTUATION } = programNamed(command);
  return !words.some(({ raw }) => punctuation.test(raw)) || behaviour.has('bash-syntax-tree');
}
