// Checks on a whole command line, which apply even where its syntax keeps a release from looking at its files.

import { priorityOf } from '../../precedence.js';
import type { Context, Verdict } from '../../types.js';
import type { Command, Script } from '../parse/syntax.js';
import { findDeniedArgument } from './files/wide-denies.js';
import { judgeHiddenRemovals } from './hidden-removal.js';
import { judgeOutsideReads } from './outside-block.js';
import { matchCommand } from './rules/match.js';
import { judgeXargsReads } from './rules/xargs.js';
import { findHazard } from './tree/hazards.js';
import { firstVerdict, when } from './verdicts.js';

function judgeUncheckedArguments({ commands }: Script, context: Context): Verdict | undefined {
  const { behaviour } = context;
  const verdict = firstVerdict(commands, (command) => {
    if (!findHazard(command, behaviour)) return undefined;
    const args = command.words.slice(1);
    const edits = findDeniedArgument('write', args, context);
    return findDeniedArgument('read', args, context) ?? (edits && { ...edits, outcome: 'ask' });
  });
  return when(verdict, 'denies-cover-unchecked-arguments', context);
}

/** Makes a verdict stricter where a release does. */
export function reconsider(script: Script, verdict: Verdict, context: Context): Verdict {
  if (verdict.outcome === 'deny') return verdict;
  const denied = priorityOf(verdict) === 'safety-check' ? judgeUncheckedArguments(script, context) : undefined;
  const sandboxed = priorityOf(verdict) === 'sandbox' && verdict.outcome === 'allow';
  const removal =
    priorityOf(verdict) === 'critical-removal' ? undefined : judgeHiddenRemovals(script, sandboxed, context);
  const isApproved = verdict.outcome === 'allow' && !sandboxed;
  const judgeXargs = (command: Command): Verdict | undefined =>
    judgeXargsReads(command, () => matchCommand('allow', command, context) !== undefined, context);
  const piped = isApproved ? firstVerdict(script.commands, judgeXargs) : undefined;
  return denied ?? removal ?? judgeOutsideReads(script, context) ?? piped ?? verdict;
}
