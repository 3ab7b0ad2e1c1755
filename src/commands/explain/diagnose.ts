import type { Case, Check, Flaw } from './case.js';
import { alwaysPrompts, mcpMayPrompt, plainReason } from './checks/built-in.js';
import { faultyHooks } from './checks/hook-results.js';
import { backgroundHook, narrowCondition, wrongMatcher } from './checks/hook-selection.js';
import { removedTool, rewrittenIntoRule, shadowedAllow, stricterHook } from './checks/overruled.js';
import { droppedSettings, missedSpelling, miswrittenRules } from './checks/rules.js';

/** Checks that account for what decided a call. */
const DECIDERS: readonly Check[] = [removedTool, stricterHook, rewrittenIntoRule, shadowedAllow, alwaysPrompts];

/** Checks for what should have had a say, and had none or the wrong one. */
const BYSTANDERS: readonly Check[] = [
  droppedSettings,
  faultyHooks,
  wrongMatcher,
  narrowCondition,
  backgroundHook,
  miswrittenRules,
  missedSpelling,
  mcpMayPrompt,
];

/** Why a call ends as it does on one release, the likeliest surprise first. */
export function diagnose(found: Case): Flaw[] {
  const flaws = [...DECIDERS, ...BYSTANDERS].flatMap((check) => check(found));
  const plain = flaws.length === 0 && plainReason(found);
  return plain ? [plain] : flaws;
}
