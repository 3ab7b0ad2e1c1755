// A pipeline's stages are judged without the files that they write to, which are looked at afterwards.
import { priorityOf, strictest } from '../../precedence.js';
import type { Context, Verdict } from '../../types.js';
import { makeCommand } from '../parse/command.js';
import type { Command } from '../parse/syntax.js';
import { fileJudgeOf } from './beside-cd.js';
import { safetyPrompt } from './verdicts.js';

const hasOutput = ({ redirects }: Command): boolean => redirects.some(({ access }) => access === 'write');

export const withoutOutput = (command: Command): Command =>
  hasOutput(command)
    ? makeCommand(command, { redirects: command.redirects.filter(({ access }) => access === 'read') })
    : command;

/** What the outputs add to the verdict on the stages. Older releases came to them only when every stage was approved. */
export function withOutputs(verdict: Verdict, stages: readonly (readonly Command[])[], context: Context): Verdict {
  const writing = stages.filter((stage) => stage.some(hasOutput));
  const ofOutputs = strictest(writing.flatMap((stage) => stage.filter(hasOutput).map(fileJudgeOf(stage, context))));
  if (!ofOutputs) return verdict;
  const isGuard = ofOutputs.outcome === 'deny' || priorityOf(ofOutputs) === 'protected-path';
  if (verdict.outcome === 'allow')
    return isGuard && !context.behaviour.has('bash-syntax-tree') ? safetyPrompt('a redirect in a pipeline') : ofOutputs;
  return isGuard && context.behaviour.has('redirect-checks-outrank-pipeline')
    ? (strictest([verdict, ofOutputs]) as Verdict)
    : verdict;
}
