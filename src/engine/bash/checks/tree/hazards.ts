import { type Behaviour, isListed } from '../../../../versions/behaviour.js';
import { type Assignment, type Command, plainWord, type Script, type Word } from '../../parse/syntax.js';
import { findHazardOf } from '../../programs/hazards.js';
import { nameOf, programOf } from '../../programs/lookup.js';
import { hasWrapperFlag, unwrap } from '../../programs/wrappers.js';
import { HIDDEN_COMMENT, hidesComment } from '../source-hazards.js';

const SETS_NUMBER = /=\d+$/;
const TEXT_AS_SCREEN_SIZE = /^(COLUMNS|LINES)=(?!["']?\d+["']?$)/;
const LOOKUP_FLAG = /^-[vV]$/;
const OPENS_WITH_OPTION = /^.*\n-+\w/;

const namesEnvironment = ({ value }: Word): boolean => value.includes('/proc/') && value.includes('/environ');

function findInAssignments({ words, assignments }: Command, behaviour: Behaviour): string | undefined {
  if (assignments.some(({ name }) => name === 'IFS')) return 'an assignment to IFS';
  if (assignments.some(({ raw }) => TEXT_AS_SCREEN_SIZE.test(raw))) return 'text for a numeric variable';
  const isGuarded = ({ name, raw }: Assignment): boolean =>
    !SETS_NUMBER.test(raw) && isListed(behaviour, 'guarded-variables', name);
  return words.length === 0 && assignments.some(isGuarded) ? 'an assignment to a special variable' : undefined;
}

/** A wrapper that stays on has its hazards under the name of what it starts, as in `xargs find`. */
function findInArguments(words: readonly Word[], { rebuilt }: Command, behaviour: Behaviour): string | undefined {
  const started = programOf(words).wrapper && words[1];
  const program = started ? `${nameOf(words)} ${started.value}` : nameOf(words);
  const reason = findHazardOf(program, 'prompts', { words: words.slice(started ? 2 : 1), rebuilt }, behaviour);
  return reason && `${nameOf(words)} with ${reason}`;
}

/** Why no wildcard or prefix rule may approve a command. */
export function findHazard(command: Command, behaviour: Behaviour): string | undefined {
  const inAssignments = command.assignments.length > 0 ? findInAssignments(command, behaviour) : undefined;
  const words = unwrap(command.words, behaviour, 'env');
  const [name, next] = words;
  if (inAssignments || !name) return inAssignments;
  if (name.dynamic) return 'a computed command name';
  if (programOf(words).wrapper && hasWrapperFlag('obscures', words, behaviour)) return `${name.value} with a flag`;
  const isLookup = name.value === 'command' && LOOKUP_FLAG.test(next?.value ?? '');
  if (!isLookup && isListed(behaviour, 'unchecked-commands', name.value)) return `${name.value} can run other commands`;
  const named = words.slice(1).concat(command.redirects.map(({ target }) => target));
  if (named.some(hidesComment)) return HIDDEN_COMMENT;
  return named.some(namesEnvironment) ? "a process's environment" : findInArguments(words, command, behaviour);
}

/** A release does not know which program a `$(cat <<'EOF' …)` is for, so it reads each as jq or awk might. */
export function findHazardInMessages({ source, messages }: Script, behaviour: Behaviour): string | undefined {
  if (messages.length === 0) return undefined;
  const words = messages.map((span) => plainWord(source.slice(...span)));
  const isCode = ['jq', 'awk'].some((program) => findHazardOf(program, 'prompts', { words }, behaviour));
  if (isCode || words.some(namesEnvironment)) return 'heredoc text that looks like code';
  const isOption = words.some(({ value }) => OPENS_WITH_OPTION.test(value));
  return isOption && behaviour.has('option-like-messages-prompt')
    ? 'heredoc text that looks like an option'
    : undefined;
}
