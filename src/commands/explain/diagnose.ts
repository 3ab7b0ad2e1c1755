import { alwaysPrompts, mcpMayPrompt, plainReason } from './checks/built-in.js';
import { faultyHooks } from './checks/hook-results.js';
import { backgroundHook, narrowCondition, wrongMatcher } from './checks/hook-selection.js';
import { removedTool, rewrittenIntoRule, shadowedAllow, stricterHook } from './checks/overruled.js';
import { droppedSettings, missedSpelling, miswrittenRules } from './checks/rules.js';
import type { DecidedCall, Diagnoser, Problem } from './decided-call.js';

/** Checks that account for what decided a call. */
const DECIDERS: readonly Diagnoser[] = [removedTool, stricterHook, rewrittenIntoRule, shadowedAllow, alwaysPrompts];

/** Checks for what should have had a say, and had none or the wrong one. */
const BYSTANDERS: readonly Diagnoser[] = [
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
export function diagnose(decided: DecidedCall): Problem[] {
  const problems = [...DECIDERS, ...BYSTANDERS].flatMap((check) => check(decided));
  const plain = problems.length === 0 && plainReason(decided);
  return plain ? [plain] : problems;
}
