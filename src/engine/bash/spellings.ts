import { quote } from '../../support/shell-quote.js';
import { type Behaviour, isListed } from '../../versions/behaviour.js';
import { spell } from './command.js';
import { type Assignment, type Command, respelt, type ShellWord } from './syntax.js';
import { innerCommand, MAX_WRAPPERS, programName, unwrap } from './wrappers.js';

type Words = readonly ShellWord[];

export const quoteWord = (value: string, special: RegExp): string =>
  value === '' || special.test(value) ? quote(value) : value;

/** In a rebuilt command, a wildcard has lost its quotes unless something else in the word needs them. */
export const seemsGlob = ({ value }: ShellWord): boolean =>
  /[*?]|\[[^[]*\]/.test(value) && !/[\s"'\\$`;|&<>(){}~#]/.test(value);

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
  return words.with(0, respelt(name, name.value, name.gap));
}

/** Tries the texts that an allow rule is held against: as written, and without safe variables and wrappers. */
export function matchAsAllow<T>(
  { assignments, words, opensWithRedirect, text, program }: Command,
  behaviour: Behaviour,
  match: (text: string) => T | undefined,
): T | undefined {
  if (opensWithRedirect) return undefined;
  const written = match(text);
  if (written || program) return written;
  const unsafe = assignments.findIndex((assignment) => !isSafePrefix(assignment, behaviour));
  if (unsafe >= 0) return unsafe === 0 ? undefined : match(spell(words, assignments.slice(unsafe)));
  const bare = withPlainName(unwrap(words, behaviour), behaviour);
  return bare === words && assignments.length === 0 ? undefined : match(spell(bare));
}

function isWrapper(words: Words, behaviour: Behaviour): boolean {
  const [name, next] = words as [ShellWord, ShellWord?];
  if (name.value === 'xargs') return behaviour.has('rules-see-through-xargs-flags');
  const program = programName(name);
  if (!next) return false;
  const startsOthers = isListed(behaviour, 'exec-wrappers', program);
  if (startsOthers && program === name.value) return true;
  // A transparent wrapper is still there when it is named by its path, or has a flag that is not understood.
  return (
    (startsOthers || isListed(behaviour, 'transparent-wrappers', program)) &&
    behaviour.has('rules-match-program-by-path')
  );
}

/** Without the program's folder, or the quotes and redirects among its arguments. */
function matchLoosely<T>(words: Words, behaviour: Behaviour, match: (text: string) => T | undefined): T | undefined {
  const name = words[0] as ShellWord;
  const byName = name.value.includes('/') && match(spell(words.with(0, respelt(name, programName(name), name.gap))));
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
  if (command.program && !command.opensWithRedirect) return matchLoosely(command.words, behaviour, match);
  let words: Words | undefined = command.words;
  for (let depth = 0; !hit && words?.[0] && depth < MAX_WRAPPERS; depth++) {
    words = withPlainName(unwrap(words, behaviour), behaviour);
    if (words !== command.words || command.assignments.length > 0 || command.opensWithRedirect)
      hit = match(spell(words));
    hit ||= matchLoosely(words, behaviour, match);
    words = !hit && isWrapper(words, behaviour) ? innerCommand(words, behaviour) : undefined;
  }
  return hit && seesPastPrefix(command, behaviour) ? hit : undefined;
}
