import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import type { Context } from '../../types.js';
import { MAX_COMMAND_LENGTH, parserOf } from '../parse/script.js';
import type { Command, Script } from '../parse/syntax.js';
import { directProgram } from '../programs/wrappers.js';
import { compilePattern, type Pattern } from './rules/patterns.js';
import { matchAsGuard } from './rules/spellings.js';
import { matchesBehindXargs, textBehindXargs } from './rules/xargs.js';
import { analyse } from './tree/analysis.js';

/** Whether the pattern names only a program, and all that is opaque is an argument of one plain command. */
function isSettledByNames(pattern: Pattern, { commands, opaqueSyntax }: Script, behaviour: Behaviour): boolean {
  const [command, ...more] = commands.filter(({ within }) => within !== 'substitution');
  if (!pattern.takesArguments || pattern.stem.includes(' ') || opaqueSyntax.size > 0 || !command || more.length > 0)
    return false;
  const { words, redirects, within } = command;
  const program = directProgram(command);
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
  const script = parserOf(context.setup)(source);
  const { commands, opaque } = analyse(script, context);
  // For a line that is opaque, the hook runs.
  if (opaque && !isSettledByNames(pattern, script, behaviour)) return true;
  const matches = (text: string): boolean =>
    pattern.matches(text) || matchesBehindXargs(pattern, textBehindXargs(text), behaviour);
  const matchesWords = ({ words }: Command): boolean => matches(words.map(({ value }) => value).join(' '));
  const matchesUnwrapped = (command: Command): boolean =>
    !command.words[0]?.value.endsWith(`/${pattern.stem.split(' ')[0]}`) &&
    matchAsGuard(command, behaviour, matches) === true;
  return (
    commands.some(matchesWords) || (commands.some(matchesUnwrapped) && behaviour.has('hook-if-sees-through-wrappers'))
  );
}
