import type { ChangeId } from '../../../versions/behaviour.js';
import { strictest } from '../../precedence.js';
import type { Context, Verdict } from '../../types.js';
import type { Command, Script } from '../parse/syntax.js';
import { findDeniedFile } from './beside-cd.js';
import { changesDirectory, runsGitElsewhere } from './directories.js';
import { judgeFiles } from './files/command.js';
import { matchLine } from './rules/line.js';
import { matchAny } from './rules/match.js';
import { ifDenied, safetyPrompt, when } from './verdicts.js';

const NO_STAGE = -1;
const OPENS_STAGE = /^[|#]?$/;

/** A structure that prompts, and the changes with which a Bash deny rule, a path deny rule and a critical removal came to outrank that. */
interface Structure {
  readonly name: string;
  readonly deny: ChangeId;
  /** Absent for a subshell. */
  readonly pathDeny?: ChangeId;
  readonly removal: ChangeId;
  /** The stage of the pipeline that has the trouble, where the others are not affected. */
  readonly stage?: number;
  /** Set when the pipeline as a whole has trouble, which once came before the deny rules on its stages. */
  readonly spansPipes?: boolean;
}

export function findStructure(script: Script, commands: readonly Command[], context: Context): Structure | undefined {
  if (script.features.has('subshell'))
    return { name: 'a subshell', deny: 'guards-outrank-structure', removal: 'removal-in-subshell-prompts' };
  if (commands.length < 2) return undefined;
  const moves = commands.filter((command) => changesDirectory(command, context.behaviour));
  // A pipeline may have a `cd` in each stage, as long as only one stage opens with it.
  const twice = moves.find(({ stage }, i) => stage === moves[i - 1]?.stage);
  const spansPipes = moves.filter(({ after }) => OPENS_STAGE.test(after)).length > 1;
  if (twice || spansPipes)
    return {
      name: 'more than one cd',
      deny: 'guards-outrank-structure',
      pathDeny: 'path-rules-follow-cd',
      removal: 'removal-beside-several-cds-prompts',
      stage: twice?.stage ?? NO_STAGE,
      spansPipes,
    };
  if (runsGitElsewhere(commands, moves, context))
    return {
      name: 'cd together with git',
      deny: 'deny-outranks-cd-and-git',
      pathDeny: 'deny-outranks-cd-and-git',
      removal: 'removal-beside-cd-and-git-prompts',
      stage: moves[0]?.stage,
      spansPipes: true,
    };
  return undefined;
}

function findDeniedInSubshell(commands: readonly Command[], context: Context): Verdict | undefined {
  const asWritten = ifDenied(strictest(commands.map((command) => judgeFiles(command, context))));
  return (
    when(asWritten, 'path-rules-reach-subshells', context) ??
    when(findDeniedFile(commands, context), 'path-rules-follow-cd-across-pipes', context)
  );
}

/** The verdict on a command line whose structure no allow rule approves. Older releases prompted before trying any rule. */
export function judgeStructure(script: Script, commands: readonly Command[], context: Context): Verdict | undefined {
  const structure = findStructure(script, commands, context);
  if (!structure) return undefined;
  const elsewhere = commands.filter(({ stage }) => stage !== (structure.stage ?? stage));
  const deniedElsewhere = matchAny('deny', elsewhere, context);
  return (
    (structure.spansPipes ? when(deniedElsewhere, 'deny-holds-in-cd-pipeline', context) : deniedElsewhere) ??
    when(matchAny('deny', commands, context), structure.deny, context) ??
    (structure.pathDeny
      ? when(findDeniedFile(commands, context), structure.pathDeny, context)
      : findDeniedInSubshell(commands, context)) ??
    when(
      matchLine('deny', script.source, script.commands, context) ??
        matchAny('ask', commands, context) ??
        matchLine('ask', script.source, script.commands, context),
      'guards-outrank-structure',
      context,
    ) ??
    safetyPrompt(structure.name)
  );
}
