import type { RuleList, Scope } from '../../model/source.js';
import type { Rule, Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { asInRule } from '../../support/paths.js';
import type { Behaviour } from '../../versions/behaviour.js';
import { perList } from '../per-list.js';
import type { Context } from '../types.js';
import { realPath } from './links.js';
import { type Access, below, pathsOf } from './location.js';
import { covers, lineOf, matchesGlob, type PathPattern, parsePattern } from './pattern.js';

const OUTER_WILDCARD = /^\*|\*$|\*[*.]|\/\*/;

interface PathRule extends PathPattern {
  readonly rule: Rule;
  /** Set on the copy of an anchored rule that names the place where its folder's links lead. */
  readonly followsLink?: boolean;
}

/** The order in which a release adds rules up, which matters to a negation. */
const SCOPE_ORDER: readonly Scope[] = ['user', 'project', 'local', 'cli', 'managed'];

/** A deny or ask rule whose fixed start passes through a link, rewritten to where that leads. */
function behindLink(entry: PathRule, setup: Setup): PathRule[] {
  if (entry.anchor === undefined || entry.rule.list === 'allow') return [];
  const parts = entry.glob.split('/');
  const firstWild = parts.findIndex((part) => /[*?[\\]/.test(part));
  const fixed = firstWild < 0 ? parts : parts.slice(0, firstWild);
  const written = pathsOf(setup).join(entry.anchor, ...fixed);
  const real = realPath(written, setup);
  if (real === written) return [];
  const glob = [asInRule(real).replace(/[*?[\]\\]/g, '\\$&'), ...parts.slice(fixed.length)].join('/');
  return [{ ...parsePattern(`/${glob}`, '/', setup), rule: entry.rule, followsLink: true }];
}

/** Only `Read(path)` and `Edit(path)` count. `Write(path)`, `Glob(path)` and the like load and match nothing. */
const indexOf = memoized((setup: Setup) => {
  const compile = memoized((rule: Rule): PathRule[] => {
    const entry = { rule, ...parsePattern(rule.content ?? '', rule.root, setup) };
    return [entry, ...behindLink(entry, setup)];
  });
  return perList((rules): Record<Access, PathRule[]> => {
    const naming = (tool: string): PathRule[] =>
      rules
        .filter((rule) => rule.tool === tool && rule.content !== undefined)
        .sort((a, b) => SCOPE_ORDER.indexOf(a.origin.scope) - SCOPE_ORDER.indexOf(b.origin.scope))
        .flatMap(compile);
    return { read: naming('Read'), write: naming('Edit') };
  });
});

const hasInnerWildcard = (content: string): boolean => content.includes('*') && !OUTER_WILDCARD.test(content);

/** Older releases skip a rule with a `*` inside a name when a settings file holds it. A flag's rules are not checked. */
const isLoaded = ({ content = '', origin }: Rule, behaviour: Behaviour): boolean =>
  origin.path[0] !== 'permissions' || !hasInnerWildcard(content) || behaviour.has('path-wildcard-loads-anywhere');

/** Whether a later `!pattern` takes a path back out of a relative rule. */
function isCarvedOut(entry: PathRule, matching: readonly PathRule[], relative: string, context: Context): boolean {
  if (!matching.some(({ negated }) => negated)) return false;
  const apart = ({ rule }: PathRule): boolean =>
    rule.list !== 'allow' &&
    rule.origin.scope !== entry.rule.origin.scope &&
    context.behaviour.has('negation-stays-in-its-source');
  const lines = matching
    .filter((other) => !apart(other))
    .map(({ negated, glob }) => (negated ? '!' : '') + lineOf(glob));
  return !covers(lines, relative, context.setup);
}

/** The first of some rules with one anchor that covers a path. */
function findBelow(folder: string, entries: readonly PathRule[], file: string, context: Context): Rule | undefined {
  const { setup, behaviour } = context;
  const relative = entries.length > 0 && below(folder, file, setup);
  if (!relative) return undefined;
  const matching = entries.filter(
    ({ glob, rule, followsLink }) =>
      matchesGlob(glob, relative, { narrow: rule.list === 'allow', setup, behaviour }) &&
      isLoaded(rule, behaviour) &&
      (!followsLink || behaviour.has('rules-follow-linked-folders')),
  );
  return matching.find((entry) => !entry.negated && !isCarvedOut(entry, matching, relative, context))?.rule;
}

/** The rule of a list that covers one spelling of a path. */
export function findRuleAt(list: RuleList, access: Access, file: string, context: Context): Rule | undefined {
  const { setup, policy, behaviour, startCwd = context.cwd } = context;
  const lowerCase = file.toLowerCase();
  const candidates = indexOf(setup)(list, policy)[access].filter(({ clue }) => lowerCase.includes(clue));
  if (candidates.length === 0) return undefined;
  for (const entry of candidates) {
    const rule = entry.anchor && findBelow(entry.anchor, [entry], file, context);
    if (rule) return rule;
  }
  const relative = candidates.filter(({ anchor }) => anchor === undefined);
  const here = findBelow(startCwd, relative, file, context);
  if (here || list === 'allow') return here;
  for (const folder of [setup.options.project, ...policy.additionalDirectories.map(({ value }) => value)]) {
    const rule = folder !== startCwd && findBelow(folder, relative, file, context);
    if (rule) return behaviour.has('relative-rules-cover-every-directory') ? rule : undefined;
  }
  return undefined;
}

/** The `Read(path)` rules among some. */
export const readRulesOf = memoized((rules: readonly Rule[]) =>
  rules.filter(({ tool, content }) => tool === 'Read' && content),
);
