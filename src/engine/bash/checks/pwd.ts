// Releases that judge a command line once more, with the working directory written out.

import type { ChangeId } from '../../../versions/behaviour.js';
import type { Context, Verdict } from '../../types.js';
import { MAX_COMMAND_LENGTH, parseScript } from '../parse/script.js';
import type { Script } from '../parse/syntax.js';
import { changesDirectory, contextAfter } from './directories.js';
import { judgeByTree } from './tree/by-tree.js';
import { when } from './verdicts.js';

/** The first group is text that a shell leaves as it is. */
const SPELLINGS = /(\\.|'[^']*')|\$PWD\b|\$\{PWD\}|\$\( *pwd *\)|`pwd`/gs;
const QUOTED_OPERAND = /[^<>\s] +"\$(PWD|\(pwd\))\//;

/** Undefined when the line moves in a way that cannot be followed. */
function folderOf({ commands }: Script, context: Context): string | undefined {
  const [move, ...more] = commands.filter((command) => changesDirectory(command, context.behaviour));
  if (!move) return context.cwd;
  return move === commands[0] && more.length === 0 ? contextAfter(move, context)?.cwd : undefined;
}

function changeFor({ outcome, by }: Verdict, { source }: Script, hasMoved: boolean): ChangeId | undefined {
  if (by?.kind !== 'rule' || by.list === 'allow') return undefined;
  if (by.tool === 'Bash') return 'bash-rules-see-pwd';
  if (outcome !== 'deny') return undefined;
  const isPlainRead = by.tool === 'Read' && !hasMoved && QUOTED_OPERAND.test(source);
  return isPlainRead ? 'quoted-pwd-reads-meet-denies' : 'path-denies-see-pwd';
}

/** What deny and ask rules say of a line that names the working directory by `$PWD` or `$(pwd)`. */
export function judgeWrittenOut(script: Script, context: Context): Verdict | undefined {
  const folder = /pwd/i.test(script.source) && folderOf(script, context);
  if (!folder) return undefined;
  const source = script.source.replace(SPELLINGS, (_, kept?: string) => kept ?? folder);
  if (source === script.source || source.length > MAX_COMMAND_LENGTH) return undefined;
  const verdict = judgeByTree(parseScript(source), undefined, context);
  const change = changeFor(verdict, script, folder !== context.cwd);
  return change && when(verdict, change, context);
}
