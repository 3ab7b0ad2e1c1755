import type { RuleList } from '../../model/source.js';
import type { Rule, Setting } from '../../setup/types.js';
import type { Context, Verdict } from '../types.js';
import { spellingsOf } from './links.js';
import { type Access, isWithin, MAX_PATH_LENGTH } from './location.js';
import { ownFileKind } from './own-files.js';
import { isProtected, isProtectedBehindLink } from './protected.js';
import { findRuleAt } from './rules.js';

/** On every platform, a working directory holds what macOS calls it too. */
const BEHIND_PRIVATE = /^\/private(?=\/tmp(\/|$)|\/var\/)/;

/**
 * The `Read(path)` or `Edit(path)` rule of a list that covers a path. Where links give the path several spellings,
 * a deny or ask rule needs any of them and an allow rule all.
 */
export function findPathRule(list: RuleList, access: Access, file: string, context: Context): Rule | undefined {
  const spellings = spellingsOf(file, context.setup);
  const written = findRuleAt(list, access, file, context);
  if (spellings.length === 1) return written;
  const linked = spellings.slice(1).map((spelling) => findRuleAt(list, access, spelling, context));
  if (list !== 'allow') return written ?? linked.find(Boolean);
  return written && (linked.every(Boolean) || !context.behaviour.has('allow-checks-link-target')) ? written : undefined;
}

/** The start folder (`true`) or the added one that holds a path. */
function directoryOf(file: string, { setup, policy }: Context): Setting | boolean {
  const plain = file.replace(BEHIND_PRIVATE, '');
  const holds = (folder: string): boolean =>
    spellingsOf(folder, setup).some((spelling) => isWithin(spelling.replace(BEHIND_PRIVATE, ''), plain, setup));
  return holds(setup.options.project) || (policy.additionalDirectories.find(({ value }) => holds(value)) ?? false);
}

export const inWorkingDirectories = (file: string, context: Context): boolean =>
  spellingsOf(file, context.setup).every((spelling) => directoryOf(spelling, context));

/** Whether a link takes a write from the working directories to somewhere outside, or to a protected path. */
const writesOutThroughLink = (file: string, context: Context): boolean =>
  !!directoryOf(file, context) &&
  (!inWorkingDirectories(file, context) || isProtectedBehindLink(file, context)) &&
  context.behaviour.has('writes-through-links-always-prompt');

/** The paths that a release opens or protects by itself. */
function judgeBuiltIn(access: Access, file: string, context: Context): Verdict | undefined {
  const own = ownFileKind(access, file, context);
  if (own) return { outcome: 'allow', step: 'read-only', detail: `${own}: ${file}` };
  const guarded = access === 'write' && isProtected(file, context);
  if (!guarded) return undefined;
  return {
    outcome: 'ask',
    step: writesOutThroughLink(file, context) ? 'link-leads-outside' : 'protected-path',
    detail: file,
  };
}

/** What path rules, protected paths and the working directories say of reading or writing an absolute path. */
export function judgePath(access: Access, file: string, context: Context): Verdict {
  if (file.length > MAX_PATH_LENGTH)
    return { outcome: 'unknown', step: 'invalid-input', detail: `a path of over ${MAX_PATH_LENGTH} characters` };
  const detail = file;
  const denied = findPathRule('deny', access, file, context);
  if (denied) return { outcome: 'deny', step: 'deny-rule', by: denied, detail };
  const asked = findPathRule('ask', access, file, context);
  const builtIn = judgeBuiltIn(access, file, context);
  if (asked && (!builtIn || access === 'read' || context.behaviour.has('ask-rules-cover-memory')))
    return { outcome: 'ask', step: 'ask-rule', by: asked, detail };
  if (builtIn) return builtIn;
  const inside = inWorkingDirectories(file, context);
  if (inside && (access === 'read' || context.mode === 'acceptEdits')) {
    const directory = directoryOf(file, context);
    const by = typeof directory === 'object' ? directory : undefined;
    return { outcome: 'allow', step: access === 'read' ? 'read-only' : 'mode', by, detail };
  }
  const allowed = findPathRule('allow', access, file, context) ?? (access === 'read' && findEditAllow(file, context));
  if (allowed) return { outcome: 'allow', step: 'allow-rule', by: allowed, detail };
  if (!inside && access === 'write' && writesOutThroughLink(file, context))
    return { outcome: 'ask', step: 'link-leads-outside', detail };
  return { outcome: 'ask', step: inside ? 'no-rule' : 'outside-directories', detail };
}

/** What may be edited unasked may be read unasked. */
function findEditAllow(file: string, context: Context): Rule | undefined {
  const rule = findPathRule('allow', 'write', file, context);
  const guardIn = (list: RuleList): Rule | undefined => findPathRule(list, 'write', file, context);
  return rule && !guardIn('deny') && !guardIn('ask') && !isProtected(file, context) ? rule : undefined;
}
