import { priorityOf, strictest } from '../../precedence.js';
import type { Context, Priority, Verdict } from '../../types.js';
import type { Command, Script } from '../parse/syntax.js';
import { operandsOf } from '../programs/operands.js';
import { fileJudgeOf, judgeCdAcrossPipes } from './beside-cd.js';
import { isIdleCd } from './directories.js';
import { judgeRedirects } from './files/command.js';
import { withOutputs, withoutOutput } from './pipeline-outputs.js';
import { orGuardOnLine } from './rules/line.js';
import { matchCommand, matchExactly, matchGuardExactly } from './rules/match.js';
import { judgeStructure } from './structure.js';
import { ifDenied } from './verdicts.js';

/** What approves a command that no guard or check stops. */
export type Approve = (command: Command) => Verdict | undefined;

const NOTHING_TO_RUN: Verdict = { outcome: 'allow', step: 'read-only' };

/** Each part's verdict, up to a deny by a rule, which no later one outranks. */
function untilDenied<Part>(parts: readonly Part[], judge: (part: Part, index: number) => Verdict): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const part of parts) {
    const verdict = judge(part, verdicts.length);
    verdicts.push(verdict);
    if (verdict.outcome === 'deny' && priorityOf(verdict) === 'deny-rule') break;
  }
  return verdicts;
}

const LOST_IN_CHAINS = new Set<Priority | undefined>(['ask-rule', 'protected-path', 'critical-removal']);

/** Older releases kept a prompt's priority only when one part, outside a pipeline, called for it. */
function combine(verdicts: readonly Verdict[], isPipeline: boolean, { behaviour }: Context): Verdict {
  const verdict = strictest(verdicts) ?? NOTHING_TO_RUN;
  if (verdict.outcome !== 'ask' || !LOST_IN_CHAINS.has(priorityOf(verdict))) return verdict;
  const isAlone = !isPipeline && verdicts.filter(({ outcome }) => outcome === 'ask').length === 1;
  return isAlone || behaviour.has('chains-keep-forced-prompts') ? verdict : { ...verdict, priority: 'no-rule' };
}

/** An ask rule that spells out a command comes before a deny rule with a wildcard. */
function matchDeny(command: Command, context: Context): Verdict | undefined {
  const denied = matchCommand('deny', command, context);
  return denied && matchGuardExactly(command.text, context)?.outcome !== 'ask' ? denied : undefined;
}

/** `named` are the commands as their files are judged. */
function judgeStage(
  text: string,
  commands: readonly Command[],
  named: readonly Command[],
  approve: Approve,
  context: Context,
): Verdict {
  const judgeFiles = fileJudgeOf(named, context);
  const verdicts = untilDenied(
    commands,
    (command, i) =>
      matchDeny(command, context) ??
      strictest([matchCommand('ask', command, context), judgeFiles(named[i] as Command)]) ??
      (commands.length === 1 ? matchExactly('allow', text, context) : undefined) ??
      approve(command) ?? { outcome: 'ask', step: 'no-rule', detail: command.text },
  );
  const verdict = combine(verdicts, false, context);
  if (verdict.outcome !== 'ask' || (commands.length === 1 && !commands[0]?.within)) return verdict;
  const promptsForFiles = (command: Command, i: number): boolean =>
    verdicts[i]?.outcome === 'ask' &&
    (operandsOf(command.words, context.behaviour)?.access === 'write' || !!judgeFiles(command));
  const spelledOut = matchExactly('allow', text, context);
  if (spelledOut) {
    // A rule for the whole line yields to a lone prompt for an ask rule or a file.
    const isLone = verdicts.filter(({ outcome }) => outcome === 'ask').length === 1;
    const stands = isLone && (priorityOf(verdict) === 'ask-rule' || named.some(promptsForFiles));
    const isRedirected = commands.some((command) => judgeRedirects(command, context));
    if (!stands && (!isRedirected || context.behaviour.has('bash-syntax-tree'))) return spelledOut;
  }
  const guarded = orGuardOnLine(verdict, text, commands, context);
  return guarded !== verdict && named.some(promptsForFiles) ? guarded : verdict;
}

/**
 * Judges commands joined by operators: each stage of a pipeline by itself, then each command in it.
 * `unread` judges the stages that the release cannot read.
 */
export function judgeChain(
  script: Script,
  all: readonly Command[],
  approve: Approve,
  context: Context,
  unread?: (stage: number) => Verdict | undefined,
): Verdict {
  const text = script.source.trim();
  const guard = matchGuardExactly(text, context);
  if (guard) return guard;
  const commands = all.filter((command) => !isIdleCd(command, context));
  const structural = judgeStructure(script, script.stages.length > 1 ? all : commands, context);
  if (structural) return structural;
  if (script.stages.length === 1) return judgeStage(text, commands, commands, approve, context);
  const stages = script.stages.map((): Command[] => []);
  for (const command of commands) stages[command.stage]?.push(command);
  const verdicts = untilDenied(
    stages,
    (stage, i) =>
      matchExactly('deny', script.stages[i] as string, context) ??
      unread?.(i) ??
      judgeStage(script.stages[i] as string, stage, stage.map(withoutOutput), approve, context),
  );
  const ofStages = combine(verdicts, true, context);
  const verdict = ofStages.outcome === 'deny' ? ofStages : withOutputs(ofStages, stages, context);
  if (verdict.outcome === 'deny') return verdict;
  const moved = judgeCdAcrossPipes(all, context);
  return orGuardOnLine((verdict.outcome === 'allow' ? moved : ifDenied(moved)) ?? verdict, text, all, context);
}
