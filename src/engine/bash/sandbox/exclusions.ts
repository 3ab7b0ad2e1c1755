// `sandbox.excludedCommands`: the command lines that run outside the sandbox, and so get no approval from it.
import type { Behaviour } from '../../../versions/behaviour.js';
import { makeCommand, unwrapped } from '../command.js';
import { compilePattern, squeezeBlanks } from '../patterns.js';
import { matchAsAllow } from '../spellings.js';
import type { Command, Script } from '../syntax.js';

const PLAIN_ONLY = 'sandbox-exclusion-needs-plain-command';

/** Git that is pointed at another folder or given configuration, or that makes a repository outside. */
function steersGit({ words }: Command): boolean {
  const [name, first = '', ...rest] = words.map(({ value }) => value);
  if (name !== 'git') return false;
  if (/^(-[Cc]$|--(git-dir|work-tree))/.test(first)) return true;
  return /^(clone|init|worktree)$/.test(first) && rest.some((argument) => /^[/~]|(^|\/)\.\.(\/|$)/.test(argument));
}

function isPlain(command: Command): boolean {
  const { words, redirects, heredoc } = command;
  return redirects.length === 0 && heredoc === undefined && words[0]?.raw === words[0]?.value && !steersGit(command);
}

export function isExcluded({ commands, messages }: Script, excluded: readonly string[], behaviour: Behaviour): boolean {
  if (excluded.length === 0) return false;
  const patterns = excluded.map(compilePattern);
  const isListed = (text: string): boolean => patterns.some((pattern) => pattern.matches(squeezeBlanks(text)));
  function matches(command: Command): boolean {
    if (command.within === 'group') return false;
    if (matchAsAllow(command, behaviour, isListed)) return true;
    const words = unwrapped(command, behaviour, 'env');
    return matchAsAllow(makeCommand(command, { words }), behaviour, isListed) === true && behaviour.has(PLAIN_ONLY);
  }
  if (!commands.some(matches)) return false;
  if (!commands.every(matches) && behaviour.has('sandbox-exclusion-needs-every-part')) return false;
  return (messages.length === 0 && commands.every(isPlain)) || !behaviour.has(PLAIN_ONLY);
}
