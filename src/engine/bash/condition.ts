import { type Behaviour, isListed } from '../../versions/behaviour.js';
import type { Context } from '../types.js';
import { MAX_COMMAND_LENGTH, parseScript } from './parser/parse.js';
import { compilePattern, type Pattern } from './patterns.js';
import { matchAsGuard } from './spellings.js';
import type { Command, Script } from './syntax.js';
import { readScript } from './tree/resolve.js';
import { matchesBehindXargs } from './xargs.js';

/** Whether the pattern names only a program, and all that is in doubt is an argument of one plain command. */
function isSettledByNames(pattern: Pattern, { commands, obstacles }: Script, behaviour: Behaviour): boolean {
  const [command, ...more] = commands.filter(({ within }) => within !== 'substitution');
  if (!pattern.takesArguments || pattern.stem.includes(' ') || obstacles.size > 0 || !command || more.length > 0)
    return false;
  const { words, redirects, within, program } = command;
  if (within || redirects.length > 0 || !program || isListed(behaviour, 'unchecked-commands', program)) return false;
  if (words.some(({ pieces }) => pieces?.some(({ kind, quoted }) => kind === 'variable' && quoted))) return false;
  const first = words.findIndex(({ dynamic }) => dynamic);
  return (
    first > 0 &&
    behaviour.has(first === words.length - 1 ? 'hook-if-ignores-variables' : 'hook-if-ignores-inner-substitutions')
  );
}

/** Whether a hook's `if`, given as what its parentheses hold, covers a command line. */
export function bashMatchesCondition(content: string, source: string, context: Context): boolean {
  const { behaviour } = context;
  if (source.length > MAX_COMMAND_LENGTH) return true;
  const pattern = compilePattern(content);
  if (!behaviour.has('hook-if-parses-bash')) return pattern.matches(source);
  const script = parseScript(source);
  const { commands, obstacle } = readScript(script, context);
  // When in doubt, the hook runs.
  if (obstacle && !isSettledByNames(pattern, script, behaviour)) return true;
  const matches = (text: string): boolean => pattern.matches(text) || matchesBehindXargs(pattern, text, behaviour);
  const matchesWords = ({ words }: Command): boolean => matches(words.map(({ value }) => value).join(' '));
  const matchesUnwrapped = (command: Command): boolean =>
    !command.words[0]?.value.endsWith(`/${pattern.stem.split(' ')[0]}`) &&
    matchAsGuard(command, behaviour, matches) === true;
  return (
    commands.some(matchesWords) || (commands.some(matchesUnwrapped) && behaviour.has('hook-if-sees-through-wrappers'))
  );
}
