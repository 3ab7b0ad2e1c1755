import { type Behaviour, everListed, isListed } from '../../versions/behaviour.js';
import type { Assignment, Command, ShellWord } from './syntax.js';
import { innerCommand, MAX_WRAPPERS, programName, unwrap } from './wrappers.js';

type Words = readonly ShellWord[];

export const quoteWord = (value: string, special: RegExp): string =>
  value === '' || special.test(value) ? `'${value.replaceAll("'", "'\\''")}'` : value;

export function spellWords(words: Words): string {
  let text = '';
  for (const { gap, raw } of words) text += text ? gap + raw : raw;
  return text;
}

function spell(assignments: readonly Assignment[], words: Words): string {
  if (assignments.length === 0) return spellWords(words);
  return `${assignments.map(({ raw }) => raw).join(' ')} ${spellWords(words)}`.trim();
}

export const spellCommand = ({ assignments, words }: Command): string => spell(assignments, words);

export const isSafeVariable = (name: string, behaviour: Behaviour): boolean =>
  isListed(behaviour, 'safe-variables', name);

function isSafePrefix({ name, raw }: Assignment, behaviour: Behaviour): boolean {
  if (!/^\w+=[\w./:-]+$/.test(raw) || !isSafeVariable(name, behaviour)) return false;
  const isOddLocale = /^(LANG|LC_ALL|LC_CTYPE)=(?!(C|POSIX|.*\.utf-?8)$)/i.test(raw);
  return !isOddLocale || !behaviour.has('unusual-locale-prompts');
}

function withPlainName(words: Words, behaviour: Behaviour): Words {
  const [name] = words;
  if (!name || name.raw === name.value || /\s/.test(name.value) || !behaviour.has('rules-unquote-program'))
    return words;
  return [{ ...name, raw: name.value }, ...words.slice(1)];
}

const WRAPPER_NAMES = new Set(['xargs', ...everListed('transparent-wrappers'), ...everListed('exec-wrappers')]);

/** The word that every spelling of a command starts with, unless they differ in that. */
export function constantProgram({ assignments, words: [name] }: Command): string | undefined {
  const isConstant = name && assignments.length === 0 && /^[\w.-]+$/.test(name.raw) && !WRAPPER_NAMES.has(name.raw);
  return isConstant ? name.raw : undefined;
}

/** Tries the texts that an allow rule is held against: as written, and without safe variables and wrappers. */
export function matchAsAllow<T>(
  { assignments, words, opensWithRedirect }: Command,
  behaviour: Behaviour,
  match: (text: string) => T | undefined,
): T | undefined {
  if (opensWithRedirect) return undefined;
  const written = match(spell(assignments, words));
  if (written) return written;
  const unsafe = assignments.findIndex((assignment) => !isSafePrefix(assignment, behaviour));
  if (unsafe >= 0) return unsafe === 0 ? undefined : match(spell(assignments.slice(unsafe), words));
  const bare = withPlainName(unwrap(words, behaviour), behaviour);
  return bare === words && assignments.length === 0 ? undefined : match(spellWords(bare));
}

function isWrapper(words: Words, behaviour: Behaviour): boolean {
  const [name, next] = words as [ShellWord, ShellWord?];
  if (name.value === 'xargs') return behaviour.has('rules-see-through-xargs-flags');
  const program = programName(name);
  if (!next || !isListed(behaviour, 'exec-wrappers', program)) return false;
  return program === name.value || behaviour.has('rules-match-program-by-path');
}

/** Without the program's folder, or the quotes and redirects among its arguments. */
function matchLoosely<T>(words: Words, behaviour: Behaviour, match: (text: string) => T | undefined): T | undefined {
  const name = words[0] as ShellWord;
  const byName = name.value.includes('/') && match(spellWords(words.with(0, { ...name, raw: programName(name) })));
  if (byName && behaviour.has('rules-match-program-by-path')) return byName;
  const isQuoted = words.some(({ raw, value, gap }, i) => i > 0 && (raw !== value || gap !== ' '));
  const unquoted = isQuoted && match(words.map(({ value }) => value).join(' '));
  if (!unquoted) return undefined;
  const hasRedirect = words.some(({ gap }) => /[<>]/.test(gap));
  return behaviour.has(hasRedirect ? 'rules-see-past-inner-redirect' : 'rules-unquote-arguments')
    ? unquoted
    : undefined;
}

const isSubstituted = ({ value }: Assignment): boolean =>
  value?.pieces?.some(({ kind }) => kind === 'substitution') ?? false;

/** Deny and ask rules always saw past plain variables before the program, but not past everything. */
function seesPastPrefix({ assignments, opensWithRedirect }: Command, behaviour: Behaviour): boolean {
  if (opensWithRedirect && assignments.length === 0) return behaviour.has('rules-unquote-arguments');
  return !(opensWithRedirect || assignments.some(isSubstituted)) || behaviour.has('rules-see-past-computed-prefix');
}

/** Tries the texts that a deny or ask rule is held against, which reach further, until one matches. */
export function matchAsGuard<T>(
  command: Command,
  behaviour: Behaviour,
  match: (text: string) => T | undefined,
): T | undefined {
  let hit = matchAsAllow(command, behaviour, match);
  if (hit) return hit;
  let words: Words | undefined = command.words;
  for (let depth = 0; !hit && words?.[0] && depth < MAX_WRAPPERS; depth++) {
    words = withPlainName(unwrap(words, behaviour), behaviour);
    if (words !== command.words || command.assignments.length > 0 || command.opensWithRedirect)
      hit = match(spellWords(words));
    hit ||= matchLoosely(words, behaviour, match);
    words = !hit && isWrapper(words, behaviour) ? innerCommand(words, behaviour) : undefined;
  }
  return hit && seesPastPrefix(command, behaviour) ? hit : undefined;
}
