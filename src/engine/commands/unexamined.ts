// Checks on a whole command line, which apply even where its syntax keeps a release from looking at its files.

import { isListed } from '../../versions/behaviour.js';
import { matchCommand } from '../bash/rules.js';
import type { Command, Script } from '../bash/syntax.js';
import { findHazard } from '../bash/tree/hazards.js';
import { priorityOf } from '../precedence.js';
import type { Context, Verdict } from '../types.js';
import { judgeHiddenRemovals } from './hidden-removal.js';
import { judgeOutsideReads } from './outside-block.js';
import { firstObjection } from './path-check.js';
import { findDeniedArgument, readDeniesOf } from './wide-denies.js';

function judgeUncheckedArguments({ commands }: Script, context: Context): Verdict | undefined {
  const { behaviour } = context;
  const objection = firstObjection(commands, (command) => {
    if (!findHazard(command, behaviour)) return undefined;
    const args = command.words.slice(1);
    const edits = findDeniedArgument('write', args, context);
    return findDeniedArgument('read', args, context) ?? (edits && { ...edits, outcome: 'ask' });
  });
  return objection && behaviour.has('denies-cover-unchecked-arguments') ? objection : undefined;
}

/** The files that xargs hands to a reader may be denied ones, so only a rule approves it. */
function judgeXargs(command: Command, context: Context): Verdict | undefined {
  const { policy, behaviour } = context;
  const by = command.words[0]?.value === 'xargs' && readDeniesOf(policy.rules.deny)[0];
  if (!by || matchCommand('allow', command, context)) return undefined;
  const started = command.words.slice(1).find(({ value }) => /^[a-z]/.test(value))?.value ?? '';
  if (!isListed(behaviour, 'file-readers', started)) return undefined;
  if (!behaviour.has(started === 'wc' ? 'xargs-wc-with-read-deny-prompts' : 'xargs-with-read-deny-prompts'))
    return undefined;
  return { outcome: 'ask', step: 'no-rule', by, detail: `xargs ${started} may read a denied file` };
}

/** Makes a verdict stricter where a release does. */
export function reconsider(script: Script, verdict: Verdict, context: Context): Verdict {
  if (verdict.outcome === 'deny') return verdict;
  const denied = priorityOf(verdict) === 'safety-check' ? judgeUncheckedArguments(script, context) : undefined;
  const sandboxed = priorityOf(verdict) === 'sandbox' && verdict.outcome === 'allow';
  const removal =
    priorityOf(verdict) === 'critical-removal' ? undefined : judgeHiddenRemovals(script, sandboxed, context);
  const isApproved = verdict.outcome === 'allow' && !sandboxed;
  const piped = isApproved ? firstObjection(script.commands, (command) => judgeXargs(command, context)) : undefined;
  return denied ?? removal ?? judgeOutsideReads(script, context) ?? piped ?? verdict;
}
