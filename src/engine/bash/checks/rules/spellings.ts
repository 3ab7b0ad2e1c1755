import { type Behaviour, isListed } from '../../../../versions/behaviour.js';
import { spell } from '../../parse/command.js';
import { type Assignment, type Command, respelt, type Word } from '../../parse/syntax.js';
import { withoutFolder } from '../../programs/lookup.js';
import { directProgram, innerCommand, MAX_WRAPPERS, unwrap } from '../../programs/wrappers.js';
import { guardsSeePastXargs } from './xargs.js';

const PLAIN_ASSIGNMENT = /^\w+=[\w./:-]+$/;
const ODD_LOCALE = /^(LANG|LC_ALL|LC_CTYPE)=(?!(C|POSIX|.*\.utf-?8)$)/i;

type Words = readonly Word[];

export const isSafeVariable = (name: string, behaviour: Behaviour): boolean =>
  isListed(behaviour, 'safe-variables', name);

function isSafePrefix({ name, raw }: Assignment, behaviour: Behaviour): boolean {
  if (!PLAIN_ASSIGNMENT.test(raw) || !isSafeVariable(name, behaviour)) return false;
  const isOddLocale = ODD_LOCALE.test(raw);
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
  command: Command,
  behaviour: Behaviour,
  match: (text: string) => T | undefined,
): T | undefined {
  const { assignments, words, opensWithRedirect, text } = command;
  if (opensWithRedirect) return undefined;
  const written = match(text);
  if (written || directProgram(command)) return written;
  const unsafe = assignments.findIndex((assignment) => !isSafePrefix(assignment, behaviour));
  if (unsafe >= 0) return unsafe === 0 ? undefined : match(spell(words, assignments.slice(unsafe)));
  const bare = withPlainName(unwrap(words, behaviour), behaviour);
  return bare === words && assignments.length === 0 ? undefined : match(spell(bare));
}

function isWrapper(words: Words, behaviour: Behaviour): boolean {
  const [name, next] = words as [Word, Word?];
  if (guardsSeePastXargs(words, behaviour)) return true;
  const program = withoutFolder(name.value);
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
  const name = words[0] as Word;
  const byName =
    name.value.includes('/') && match(spell(words.with(0, respelt(name, withoutFolder(name.value), name.gap))));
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
  if (directProgram(command) && !command.opensWithRedirect) return matchLoosely(command.words, behaviour, match);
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
