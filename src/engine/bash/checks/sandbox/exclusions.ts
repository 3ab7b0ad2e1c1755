// `sandbox.excludedCommands`: the command lines that run outside the sandbox, and so get no approval from it.

import type { Behaviour } from '../../../../versions/behaviour.js';
import { holds } from '../../../period.js';
import { makeCommand } from '../../parse/command.js';
import type { Command, Script } from '../../parse/syntax.js';
import { nameOf, programNamed, withoutFolder } from '../../programs/lookup.js';
import { unwrap } from '../../programs/wrappers.js';
import { compilePattern, squeezeBlanks } from '../rules/patterns.js';
import { matchAsAllow } from '../rules/spellings.js';

const GIT_STEERING_FLAG = /^(-[Cc]$|--(git-dir|work-tree))/;
const GIT_MAKES_REPOSITORY = /^(clone|init|worktree)$/;
const MAY_LEAD_OUTSIDE = /^[/~]|(^|\/)\.\.(\/|$)/;

const PLAIN_ONLY = 'sandbox-exclusion-needs-plain-command';

/** Git that is pointed at another folder or given configuration, or that makes a repository outside. */
function steersGit({ words }: Command): boolean {
  const [name, first = '', ...rest] = words.map(({ value }) => value);
  if (name !== 'git') return false;
  if (GIT_STEERING_FLAG.test(first)) return true;
  return GIT_MAKES_REPOSITORY.test(first) && rest.some((argument) => MAY_LEAD_OUTSIDE.test(argument));
}

/** Whether a program that is named by its path is taken for the builtin or wrapper of that name. */
const isMistaken = (name: string, behaviour: Behaviour): boolean =>
  name.includes('/') && holds(programNamed(withoutFolder(name)).keepsNamesakesSandboxed, behaviour);

function isPlain(command: Command, behaviour: Behaviour): boolean {
  const { words, redirects, heredoc } = command;
  if (isMistaken(nameOf(words), behaviour)) return false;
  return redirects.length === 0 && heredoc === undefined && words[0]?.raw === words[0]?.value && !steersGit(command);
}

/** `listed` when a pattern covers a command, but the release keeps the line in the sandbox all the same. */
export type Exclusion = 'excluded' | 'listed' | undefined;

export function exclusionOf(
  { commands, messages }: Script,
  excluded: readonly string[],
  behaviour: Behaviour,
): Exclusion {
  if (excluded.length === 0) return undefined;
  const patterns = excluded.map(compilePattern);
  const isListed = (text: string): boolean => patterns.some((pattern) => pattern.matches(squeezeBlanks(text)));
  function matches(command: Command): boolean {
    if (command.within === 'group') return false;
    if (matchAsAllow(command, behaviour, isListed)) return true;
    const words = unwrap(command.words, behaviour, 'env');
    return matchAsAllow(makeCommand(command, { words }), behaviour, isListed) === true && behaviour.has(PLAIN_ONLY);
  }
  if (!commands.some(matches)) return undefined;
  if (!commands.every(matches) && behaviour.has('sandbox-exclusion-needs-every-part')) return 'listed';
  const isPlainLine = messages.length === 0 && commands.every((command) => isPlain(command, behaviour));
  return isPlainLine || !behaviour.has(PLAIN_ONLY) ? 'excluded' : 'listed';
}
