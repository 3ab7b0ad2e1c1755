import type { Context, Verdict } from '../../../types.js';
import { makeCommand } from '../../parse/command.js';
import type { Command, Script } from '../../parse/syntax.js';
import { nameOf, programOf } from '../../programs/lookup.js';
import { judgeChain } from '../chain.js';
import { orGuardOnLine } from '../rules/line.js';
import { matchCommand, matchExactly, rulesOf } from '../rules/match.js';
import { approvalByStage, autoAllow, fitsSandbox, seenInSandbox } from '../sandbox/auto-allow.js';
import type { Sandbox } from '../sandbox/settings.js';
import { safetyPrompt } from '../verdicts.js';
import { type Analysis, analyse } from './analysis.js';
import { builtInApproval } from './built-in.js';
import { judgeContinued, matchHazardous, matchOpaque } from './unanalysed.js';
import { LONGEST_TEXT } from './variables.js';

const NESTED_PIPE = safetyPrompt('a pipe inside a loop, condition or substitution');
const IN_BACKGROUND: Verdict = { ...safetyPrompt('the & operator'), priority: 'background' };

const setsByName = ({ words }: Command): boolean =>
  nameOf(words) === 'read' ||
  (programOf(words).declares === 'locals' && words.some(({ value }) => value.includes('=')));

/** What still prompts when every command in the line is approved. */
function judgeApprovedLine(script: Script, analysis: Analysis, context: Context): Verdict | undefined {
  const { behaviour } = context;
  if (script.features.has('nested-pipe')) return orGuardOnLine(NESTED_PIPE, script.source, script.commands, context);
  if (analysis.variables?.crossesPipe) return safetyPrompt('a variable after a pipe');
  if (script.features.has('background') && behaviour.has('background-operator-prompts'))
    return orGuardOnLine(IN_BACKGROUND, script.source, script.commands, context);
  const sets = analysis.setters.some(({ words }) => words.length === 0) || analysis.commands.some(setsByName);
  const isUnsettled =
    (analysis.variables?.readsKnown && behaviour.has('own-variables-prompt')) ||
    ((sets || analysis.setters.length > 0) &&
      script.stages.length > 1 &&
      behaviour.has('assignments-reach-across-pipes')) ||
    (sets && behaviour.has('assignments-prompt'));
  return isUnsettled && !matchExactly('allow', script.source.trim(), context)
    ? safetyPrompt('a variable that it sets')
    : undefined;
}

/** In a stage of a pipeline that redirects to a file, each line was once taken for more arguments of the line before. */
function withLinesJoined(commands: readonly Command[], { stages }: Script, { behaviour }: Context): readonly Command[] {
  if (stages.length === 1 || !commands.some(({ after }) => after === '\n')) return commands;
  const redirecting = new Set(commands.flatMap(({ stage, redirects }) => (redirects.length > 0 ? stage : [])));
  const isJoined = ({ after, stage }: Command): boolean => after === '\n' && redirecting.has(stage);
  if (!commands.some(isJoined) || behaviour.has('pipelines-keep-line-breaks')) return commands;
  const lines: Command[][] = [];
  for (const command of commands) {
    if (!isJoined(command) || lines.length === 0) lines.push([]);
    lines.at(-1)?.push(command);
  }
  return lines.map((line) =>
    makeCommand(line[0] as Command, {
      words: line.flatMap(({ words }) => words),
      redirects: line.flatMap(({ redirects }) => redirects),
    }),
  );
}

/** Whether an argument expands to more than a release reads, which it refuses. */
function isTooLong({ commands, opaque }: Analysis, context: Context): boolean {
  if (opaque || !commands.some(({ words }) => words.some(({ value }) => value.length > LONGEST_TEXT))) return false;
  return context.behaviour.has(
    rulesOf('deny', context).isEmpty ? 'long-expansions-refused' : 'long-expansions-meet-denies',
  );
}

/** How releases judge a command line once they parse it into a syntax tree. */
export function judgeByTree(script: Script, sandbox: Sandbox | undefined, context: Context): Verdict {
  const analysis = analyse(script, context);
  if (script.features.has('expansion') && isTooLong(analysis, context))
    return { outcome: 'deny', step: 'safety-check', detail: 'an argument expands to over 10,000 characters' };
  const commands = analysis.commands.filter(({ words, redirects }) => words.length + redirects.length > 0);
  const { hazard } = analysis;
  const sandboxed = (): Verdict | undefined =>
    sandbox && fitsSandbox(script, hazard, context)
      ? autoAllow(script, seenInSandbox(script, commands, context), sandbox, context)
      : undefined;
  if (hazard) {
    const ruled = analysis.opaque ? matchOpaque(script, context) : matchHazardous(script, commands, context);
    return ruled ?? sandboxed() ?? safetyPrompt(hazard);
  }

  const contained = sandboxed();
  if (contained) return contained;
  const byStage = sandbox && approvalByStage(script, sandbox, context);
  const builtIn = builtInApproval(script, analysis, context);
  const approve = (command: Command): Verdict | undefined =>
    byStage?.(command) ?? matchCommand('allow', command, context) ?? builtIn(command);
  const verdict = judgeChain(script, withLinesJoined(commands, script, context), approve, context, (stage) =>
    judgeContinued(script, stage, context),
  );
  const isApproved = verdict.outcome === 'allow' || verdict.priority === 'not-plain';
  return (isApproved && judgeApprovedLine(script, analysis, context)) || verdict;
}
