import { safetyPrompt, when } from '../bash/verdicts.js';
import { pathsOf } from '../paths/location.js';
import { priorityOf } from '../precedence.js';
import type { Context, Verdict } from '../types.js';
import { literal, type Operands, operandsOf, REMOVALS, TRANSFERS } from './operands.js';
import { absolutePath, climbsBack, denial, firstObjection, judgeWord } from './path-check.js';
import { judgeRemoval } from './removal.js';
import { printsLines, substitutes } from './sed.js';
import type { Word } from './types.js';
import { judgeEveryArgument } from './wide-denies.js';

export const FILE_EDITS = new Set(['mkdir', 'touch', 'rm', 'rmdir', 'mv', 'cp', 'sed']);

/** `/bin/rm` as `rm`, on the releases that see through the folder. */
function withPlainName(words: readonly Word[], { behaviour }: Context): readonly Word[] {
  const name = /\/(rm|rmdir|cp|mv)$/.exec(words[0]?.value ?? '')?.[1];
  if (!name) return words;
  const seen = behaviour.has(REMOVALS.test(name) ? 'removal-by-full-path-checked' : 'copy-by-full-path-checked');
  return seen ? [literal(name), ...words.slice(1)] : words;
}

/** A write that gives away a file's content also meets the file's Read denies. */
function judgeSources(name: string, { paths }: Operands, context: Context): Verdict | undefined {
  const sources = TRANSFERS.test(name) ? paths.slice(0, -1) : name === 'sed' ? paths : [];
  const denied = firstObjection(sources, (source) => denial('read', absolutePath(source, context), context));
  return denied && context.behaviour.has('read-denies-cover-sources') ? denied : undefined;
}

/** `cp a folder` writes `folder/a`. */
function judgeResults(name: string, { paths }: Operands, context: Context): Verdict | undefined {
  const target = paths.at(-1);
  if (!target || !TRANSFERS.test(name)) return undefined;
  const { join, basename } = pathsOf(context.setup);
  const folder = absolutePath(target, context);
  if (!target.value.endsWith('/') && context.setup.files.kind(folder) !== 'directory') return undefined;
  const objection = firstObjection(paths.slice(0, -1), ({ value }) => {
    const verdict = judgeWord('write', literal(join(folder, basename(value))), context);
    return priorityOf(verdict) === 'deny-rule' || priorityOf(verdict) === 'protected-path' ? verdict : undefined;
  });
  return objection && context.behaviour.has('copy-into-folder-checks-result') ? objection : undefined;
}

/** Removing a link leaves alone what it leads to, so auto mode does not insist on a prompt. */
const reviewsLinkRemoval = (word: Word, context: Context): boolean =>
  context.mode === 'auto' &&
  !word.value.endsWith('/') &&
  context.setup.files.linkTarget(absolutePath(word, context)) !== undefined &&
  context.behaviour.has('auto-classifies-link-removal');

const isOrdinary = (verdict: Verdict): boolean =>
  priorityOf(verdict) !== 'protected-path' && priorityOf(verdict) !== 'link-leads-outside';

const findProtected = (paths: readonly Word[], context: Context): Verdict | undefined =>
  firstObjection(paths.slice(1), (word) => {
    const verdict = judgeWord('write', word, context);
    return priorityOf(verdict) === 'protected-path' ? verdict : undefined;
  });

function judgePaths(words: readonly Word[], operands: Operands, context: Context): Verdict | undefined {
  const { behaviour } = context;
  const { access, paths } = operands;
  const name = words[0]?.value ?? '';
  const isCopied = (word: Word): boolean => name === 'cp' && word !== paths.at(-1);
  const isExcused = (word: Word, verdict?: Verdict): boolean =>
    verdict?.outcome === 'deny' && isCopied(word) && behaviour.has('copy-source-ignores-edit-denies');

  const hasFlags = TRANSFERS.test(name) && words.some(({ value }) => value.startsWith('-'));
  const objection = hasFlags
    ? safetyPrompt(`${name} with flags`)
    : firstObjection(paths, (word) => {
        const verdict = judgeWord(access, word, context);
        if (isExcused(word, verdict)) return undefined;
        if (
          verdict &&
          priorityOf(verdict) === 'link-leads-outside' &&
          name === 'rm' &&
          reviewsLinkRemoval(word, context)
        )
          return { ...verdict, priority: 'outside-directories' };
        return priorityOf(verdict) === 'no-rule' && behaviour.has('allow-rules-cover-file-commands')
          ? undefined
          : verdict;
      });
  if (objection?.outcome !== 'ask') return objection;

  const denied = firstObjection(paths, (word) => {
    if (climbsBack(word.value) || (access === 'write' && (word.glob || word.dynamic))) return undefined;
    const verdict = denial(access, absolutePath(word, context), context);
    return isExcused(word, verdict) ? undefined : verdict;
  });
  if (denied && behaviour.has('path-deny-outranks-prompt')) return denied;
  const guarded = access === 'write' && !hasFlags && isOrdinary(objection) ? findProtected(paths, context) : undefined;
  return when(guarded, 'protected-path-outranks-prompt', context) ?? objection;
}

const graver = (a: Verdict | undefined, b: Verdict | undefined): Verdict | undefined =>
  !a || (a.outcome === 'ask' && (b?.outcome === 'deny' || priorityOf(b) === 'deny-rule')) ? b : a;

/** An objection to the files that a command names. `words` has no variable prefix, wrapper or redirect. */
export function judgeOperands(written: readonly Word[], context: Context): Verdict | undefined {
  const words = withPlainName(written, context);
  const name = words[0]?.value ?? '';
  const operands = operandsOf(words, context.behaviour);
  const wide = judgeEveryArgument(words, operands, context);
  if (!operands) return wide;
  const onPaths = graver(judgePaths(words, operands, context), wide);
  if (operands.access === 'read' || (onPaths && onPaths.outcome !== 'ask')) return onPaths;
  const objection = graver(onPaths, judgeSources(name, operands, context) ?? judgeResults(name, operands, context));
  if (!REMOVALS.test(name) || objection?.outcome === 'deny') return objection;
  return judgeRemoval(words, operands.paths, context) ?? objection;
}

/** An objection to the file that a redirect opens. */
export function judgeRedirect(access: 'read' | 'write', target: Word, context: Context): Verdict | undefined {
  if (target.value === '/dev/null') return undefined;
  const { behaviour } = context;
  if (access === 'read') {
    const objection = judgeWord(access, target, context);
    return objection && behaviour.has('input-redirects-checked') ? objection : undefined;
  }
  if (
    target.dynamic ||
    target.raw.startsWith('$') ||
    (/^~|\s/.test(target.value) && !behaviour.has('bash-syntax-tree'))
  )
    return safetyPrompt(`${target.value} cannot be resolved`);
  const objection = judgeWord(access, target, context);
  if (objection || !target.raw.startsWith('~')) return objection;
  return behaviour.has('redirect-to-tilde-prompts') ? safetyPrompt(`${target.value} starts with ~`) : undefined;
}

/** Whether the mode approves the command as a file edit, if its operands raise no objection. */
export function isAcceptedEdit(words: readonly Word[], { mode, behaviour, beforeClassifier }: Context): boolean {
  const name = words[0]?.value ?? '';
  if (mode !== 'acceptEdits' || !FILE_EDITS.has(name)) return false;
  if (name === 'sed') {
    const args = words.slice(1).map(({ value }) => value);
    return substitutes(args, behaviour) || (printsLines(args) && behaviour.has('sed-prints-in-accept-edits'));
  }
  return name !== 'mv' || !behaviour.has(beforeClassifier ? 'auto-classifies-mv' : 'accept-edits-excludes-mv');
}
