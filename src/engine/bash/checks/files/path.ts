// How one path in a command meets rules, protected paths and the working directories.

import { findPathRule, inWorkingDirectories, judgePath } from '../../../paths/access.js';
import { isInProfileStore } from '../../../paths/closed-files.js';
import { type Access, resolveArgument } from '../../../paths/location.js';
import { isProtected } from '../../../paths/protected.js';
import { priorityOf } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import type { Word } from '../../parse/syntax.js';
import { safetyPrompt } from '../verdicts.js';

const EXPANSION = /\$(\w+|\{[^}]*\}|\([^)]*\)|.)/g;
const LEFT_TO_THE_SHELL = /\$|^=|^~[^/]/;
const CLIMBS_BACK = /(^|\/)(?!\.\.?\/)[^/]+\/(\.?\/)*\.\.(\/|$)/;
const STANDARD_STREAM = /^\/dev\/std(in|out|err)$/;

/** A release takes an expansion that it lets through for the name of a folder in the working directory. */
function textOf({ value, dynamic }: Word, { behaviour }: Context): string {
  if (!dynamic || !behaviour.has('bash-syntax-tree')) return value;
  return value.replace(EXPANSION, '_');
}

/** For a pattern, the folder that holds all that it can match. */
function withoutPattern(text: string): string {
  const start = text.search(/[*?[\]]/);
  if (start < 0 || text.split('/').includes('..')) return text;
  return text.slice(0, text.lastIndexOf('/', start) + 1) || '.';
}

function isUnreadable(text: string, { behaviour }: Context): boolean {
  if (LEFT_TO_THE_SHELL.test(text)) return true;
  if (text.includes('%') && !behaviour.has('delimiters-are-not-paths')) return true;
  return text.includes('`') && behaviour.has('backtick-paths-prompt');
}

/** Quoted or not, as `app/[id]` is. */
export const isPattern = (text: string): boolean => /[*?[\]{}]/.test(text);

/** `a/../b` leads elsewhere when `a` is a link. */
export const climbsBack = (text: string): boolean => CLIMBS_BACK.test(text);

export const absolutePath = (word: Word, context: Context): string =>
  resolveArgument(withoutPattern(textOf(word, context)), context);

export function denial(access: Access, file: string, context: Context): Verdict | undefined {
  const by = findPathRule('deny', access, file, context);
  return by && { outcome: 'deny', step: 'deny-rule', by, detail: file };
}

/** What stops one path. A write inside the working directories that nothing approves has the step `no-rule`. */
export function judgeWord(access: Access, word: Word, context: Context): Verdict | undefined {
  const verdict = judgeNamedPath(access, word, context);
  const isPlainPrompt = verdict?.step === 'protected-path' && !context.behaviour.has('commands-meet-protected-paths');
  return isPlainPrompt ? { ...verdict, priority: 'safety-check' } : verdict;
}

/** Without a terminal, a release resolves its own standard streams to names in the working directory. */
function isOwnStream(access: Access, file: string, { surface, mode, behaviour }: Context): boolean {
  if (!STANDARD_STREAM.test(file) || surface === 'interactive') return false;
  if (access === 'read') return behaviour.has('standard-streams-are-readable');
  return mode === 'acceptEdits' && behaviour.has('standard-streams-are-accepted-edits');
}

function judgeNamedPath(access: Access, word: Word, context: Context): Verdict | undefined {
  const text = textOf(word, context);
  if (
    isUnreadable(text, context) ||
    (access === 'write' && word.dynamic && context.behaviour.has('computed-write-targets-prompt'))
  )
    return safetyPrompt(`${word.value} cannot be resolved`);
  if (access === 'write' && isPattern(text)) return safetyPrompt(`${word.value} is a pattern`);
  const file = absolutePath(word, context);
  const denied = denial(access, file, context);
  if (climbsBack(text) && context.behaviour.has(access === 'read' ? 'climbing-paths-prompt' : 'climbing-writes-prompt'))
    return denied && context.behaviour.has('climbing-paths-meet-denies')
      ? denied
      : safetyPrompt(`${word.value} has ..`);
  if (denied) return denied;
  if (isOwnStream(access, file, context)) return undefined;
  if (
    access === 'write' &&
    isInProfileStore(file, context.setup) &&
    context.behaviour.has('commands-meet-sign-in-files')
  )
    return { outcome: 'ask', step: 'protected-path', detail: file };
  const inside = inWorkingDirectories(file, context);
  if (inside && access === 'read') return undefined;
  const verdict = judgePath(access, file, context);
  // An Edit rule lets the Read tool read, but no command.
  const lacksReadRule = access === 'read' && verdict.by?.kind === 'rule' && verdict.by.tool === 'Edit';
  if (lacksReadRule) return { outcome: 'ask', step: 'outside-directories', detail: file };
  if (verdict.outcome === 'allow') return undefined;
  if (priorityOf(verdict) !== 'ask-rule') return verdict;
  // Ask rules for paths do not reach commands.
  if (access === 'write' && isProtected(file, context)) return { outcome: 'ask', step: 'protected-path', detail: file };
  if ((inside && context.mode === 'acceptEdits') || findPathRule('allow', access, file, context)) return undefined;
  return { outcome: 'ask', step: inside ? 'no-rule' : 'outside-directories', detail: file };
}
