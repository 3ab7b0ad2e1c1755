import type { Folders } from '../../calls/spelling.js';
import { locationOf, sourceRef } from '../../compare/sources.js';
import { toolRemoval } from '../../engine/tools/availability.js';
import { judgeTool } from '../../engine/tools/judge.js';
import type { Context, Decision, HookRun, PlacedCall } from '../../engine/types.js';
import type { Call, Mode } from '../../model/call.js';
import type { Diagnosis } from '../../model/explanation.js';
import type { Hook, Rule, Setup, Source } from '../../setup/types.js';
import { maskSecrets, publicText } from '../../support/secrets/mask.js';
import { behaviourOf } from '../../versions/behaviour.js';

/** One call on one release, with all that a check may look at. */
export interface DecidedCall {
  readonly call: PlacedCall;
  readonly context: Context;
  readonly decision: Decision;
  /** The runs of the hooks whose answer is known. */
  readonly runs: readonly HookRun[];
  /** The loaded rules that match the call. */
  readonly rules: readonly Rule[];
}

/** Something in a setup that does not do what it seems to. */
export interface Problem {
  readonly id: string;
  readonly source?: Source;
  readonly cause: string;
  readonly fix: string;
}

/** The problems of the newer release that the older had too, and that are therefore not the upgrade. */
export const sharedProblems = (older: readonly Problem[], newer: readonly Problem[]): Problem[] =>
  newer.filter(({ id, source }) => older.some((problem) => problem.id === id && problem.source === source));

/** A problem that came up with a call may quote it. */
export function diagnosisOf({ id, source, cause, fix }: Problem, folders: Folders, call?: Call): Diagnosis {
  const shown = (text: string): string => (call ? publicText(text, call) : maskSecrets(text));
  return { id, source: source && sourceRef(source, folders), cause: shown(cause), fix: shown(fix) };
}

export type Diagnoser = (decided: DecidedCall) => Problem[];

export function contextOn(
  release: string,
  setup: Setup,
  { surface, cwd }: Pick<PlacedCall, 'surface' | 'cwd'>,
  mode: Mode,
): Context {
  const behaviour = behaviourOf(release);
  return {
    setup,
    policy: setup.policy(behaviour, surface),
    behaviour,
    mode,
    surface,
    cwd: cwd ?? setup.options.project,
  };
}

/** Whether a rule would decide a call if it were the only one. */
export function matchesAlone(rule: Rule, call: Call, context: Context): boolean {
  if (call.event) return false;
  const rules = { allow: [], ask: [], deny: [], [rule.list]: [rule] };
  const alone: Context = { ...context, mode: 'default', policy: { ...context.policy, rules } };
  return toolRemoval(call.tool, alone)?.by === rule || judgeTool(call, alone).by === rule;
}

export function decidedCall(
  call: PlacedCall,
  context: Context,
  decision: Decision,
  unknownHooks: ReadonlyMap<Hook, string>,
): DecidedCall {
  const { deny, ask, allow } = context.policy.rules;
  return {
    call,
    context,
    decision,
    runs: decision.hooks.filter(({ launch }) => !unknownHooks.has(launch.hook)),
    rules: [...deny, ...ask, ...allow].filter((rule) => matchesAlone(rule, call, context)),
  };
}

const MAX_PARTS = 20;

/** The rules that match a call, and the allow rules that match one command of a chain. */
export function rulesInPlay({ call, context, rules }: DecidedCall): Rule[] {
  const parts = call.tool === 'Bash' ? String(call.input.command).split(/&&|\|\||[;|\n]/, MAX_PARTS) : [];
  const allowsPart = (rule: Rule): boolean =>
    parts.some((command) => matchesAlone(rule, { tool: 'Bash', input: { command: command.trim() } }, context));
  return [...new Set([...rules, ...(parts.length > 1 ? context.policy.rules.allow.filter(allowsPart) : [])])];
}

/** Such as `.claude/settings.json:4`. */
export const placeOf = (source: Source, { setup }: Context): string => locationOf(sourceRef(source, setup.options));
