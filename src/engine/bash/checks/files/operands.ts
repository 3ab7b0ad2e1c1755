import { pathsOf, resolveArgument } from '../../../paths/location.js';
import { holds } from '../../../period.js';
import { priorityOf } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import { plainWord, type Word } from '../../parse/syntax.js';
import { nameOf, programNamed, programOf, withoutFolder } from '../../programs/lookup.js';
import { type Operands, operandsOf } from '../../programs/operands.js';
import { printsLines, substitutes } from '../../programs/sed.js';
import { firstVerdict, safetyPrompt, when } from '../verdicts.js';
import { absolutePath, climbsBack, denial, isPattern, judgeWord } from './path.js';
import { judgeRemoval } from './removal.js';
import { judgeEveryArgument } from './wide-denies.js';

const WILDCARD = /[*?[]/;

/** `/bin/rm` as `rm`, on the releases that see through the folder. */
function withPlainName(words: readonly Word[], { behaviour }: Context): readonly Word[] {
  if (!nameOf(words).includes('/')) return words;
  const name = withoutFolder(nameOf(words));
  return holds(programNamed(name).checkedByPath, behaviour) ? words.with(0, plainWord(name)) : words;
}

/** A write that gives away a file's content also meets the file's Read denies. */
function judgeSources(name: string, { paths }: Operands, context: Context): Verdict | undefined {
  const { transfers } = programNamed(name);
  if (!transfers && name !== 'sed') return undefined;
  const sources = transfers ? paths.slice(0, -1) : paths;
  const denied = firstVerdict(sources, (source) => denial('read', absolutePath(source, context), context));
  return when(denied, 'read-denies-cover-sources', context);
}

/** `cp a folder` writes `folder/a`. */
function judgeResults(name: string, { paths }: Operands, context: Context): Verdict | undefined {
  const target = paths.at(-1);
  if (!target || !programNamed(name).transfers) return undefined;
  const { join, basename } = pathsOf(context.setup);
  const folder = absolutePath(target, context);
  if (!target.value.endsWith('/') && context.setup.files.kind(folder) !== 'directory') return undefined;
  const guarded = firstVerdict(paths.slice(0, -1), ({ value }) => {
    const verdict = judgeWord('write', plainWord(join(folder, basename(value))), context);
    return priorityOf(verdict) === 'deny-rule' || priorityOf(verdict) === 'protected-path' ? verdict : undefined;
  });
  return when(guarded, 'copy-into-folder-checks-result', context);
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
  firstVerdict(paths.slice(1), (word) => {
    const verdict = judgeWord('write', word, context);
    return priorityOf(verdict) === 'protected-path' ? verdict : undefined;
  });

function judgePaths(words: readonly Word[], operands: Operands, context: Context): Verdict | undefined {
  const { behaviour } = context;
  const { access, paths } = operands;
  const name = nameOf(words);
  const isCopied = (word: Word): boolean =>
    name === 'cp' && word !== paths.at(-1) && !word.pieces && !word.raw.startsWith('~');
  const isExcused = (word: Word, verdict?: Verdict): boolean =>
    verdict?.outcome === 'deny' && isCopied(word) && behaviour.has('copy-source-ignores-edit-denies');

  function judgeOne(word: Word): Verdict | undefined {
    const verdict = judgeWord(access, word, context);
    if (!verdict || isExcused(word, verdict)) return undefined;
    if (priorityOf(verdict) === 'link-leads-outside' && name === 'rm' && reviewsLinkRemoval(word, context))
      return { ...verdict, priority: 'outside-directories' };
    return priorityOf(verdict) === 'no-rule' && behaviour.has('allow-rules-cover-file-commands') ? undefined : verdict;
  }

  const hasFlags = programNamed(name).transfers && words.some(({ value }) => value.startsWith('-'));
  const first = hasFlags ? safetyPrompt(`${name} with flags`) : firstVerdict(paths, judgeOne);
  if (first?.outcome !== 'ask') return first;

  const denied = firstVerdict(paths, (word) => {
    if (climbsBack(word.value) || (access === 'write' && (isPattern(word.value) || word.dynamic))) return undefined;
    const verdict = denial(access, absolutePath(word, context), context);
    return isExcused(word, verdict) ? undefined : verdict;
  });
  if (denied && behaviour.has('path-deny-outranks-prompt')) return denied;
  const guarded = access === 'write' && !hasFlags && isOrdinary(first) ? findProtected(paths, context) : undefined;
  return when(guarded, 'protected-path-outranks-prompt', context) ?? first;
}

const graver = (a: Verdict | undefined, b: Verdict | undefined): Verdict | undefined =>
  !a || (a.outcome === 'ask' && (b?.outcome === 'deny' || priorityOf(b) === 'deny-rule')) ? b : a;

/** What stops the files that a command names. `words` has no variable prefix, wrapper or redirect. */
export function judgeOperands(written: readonly Word[], context: Context): Verdict | undefined {
  const words = withPlainName(written, context);
  const name = nameOf(words);
  const operands = operandsOf(words, context.behaviour);
  const wide = judgeEveryArgument(words, operands, context);
  if (!operands) return wide;
  const onPaths = graver(judgePaths(words, operands, context), wide);
  if (operands.access === 'read' || (onPaths && onPaths.outcome !== 'ask')) return onPaths;
  const verdict = graver(onPaths, judgeSources(name, operands, context) ?? judgeResults(name, operands, context));
  if (!programNamed(name).removes || verdict?.outcome === 'deny') return verdict;
  return judgeRemoval(words, operands.paths, context) ?? verdict;
}

/** What stops the file that a redirect opens. */
export function judgeRedirect(access: 'read' | 'write', target: Word, context: Context): Verdict | undefined {
  if (target.value === '/dev/null') return undefined;
  const { behaviour } = context;
  const unresolved = safetyPrompt(`${target.value} cannot be resolved`);
  if (access === 'read')
    return when(
      target.raw.startsWith('$') ? unresolved : judgeWord(access, target, context),
      'input-redirects-checked',
      context,
    );
  if (
    target.dynamic ||
    target.raw.startsWith('$') ||
    (/^~|\s/.test(target.value) && !behaviour.has('bash-syntax-tree'))
  )
    return unresolved;
  const denied = WILDCARD.test(target.value)
    ? denial(access, resolveArgument(target.value, context), context)
    : undefined;
  const verdict = when(denied, 'denies-cover-redirect-patterns', context) ?? judgeWord(access, target, context);
  if (verdict || !target.raw.startsWith('~')) return verdict;
  return behaviour.has('redirect-to-tilde-prompts') ? safetyPrompt(`${target.value} starts with ~`) : undefined;
}

/** Whether the mode approves the command as a file edit, if its files are in order. */
export function isAcceptedEdit(words: readonly Word[], { mode, behaviour, beforeClassifier }: Context): boolean {
  if (mode !== 'acceptEdits') return false;
  if (nameOf(words) === 'sed') {
    const args = words.slice(1).map(({ value }) => value);
    return substitutes(args, behaviour) || (printsLines(args) && behaviour.has('sed-prints-in-accept-edits'));
  }
  const { acceptedEdit, reviewed } = programOf(words);
  return !(beforeClassifier && holds(reviewed, behaviour)) && holds(acceptedEdit, behaviour);
}
