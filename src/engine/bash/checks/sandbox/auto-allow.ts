// What stands in the way of a command that the sandbox would approve.
import { everListed } from '../../../../versions/behaviour.js';
import type { Context, Verdict } from '../../../types.js';
import type { Command, Script } from '../../parse/syntax.js';
import { nameOf, programNamed, programOf } from '../../programs/lookup.js';
import type { Approve } from '../chain.js';
import { changesDirectory } from '../directories.js';
import { judgeFiles } from '../files/command.js';
import { matchAny, matchExactly } from '../rules/match.js';
import { isSafeVariable } from '../rules/spellings.js';
import { HIDDEN_COMMENT } from '../source-hazards.js';
import { isStrict, type Sandbox } from './settings.js';

const VARIABLE_NAME = /^[A-Za-z_]\w*\+?$/;
const SEVERAL_WORDS = /\S\s+\S/;

/** Variables that change which program starts, or what it loads. */
const STEERING_VARIABLES =
  /^(PATH|HOME|(DY)?LD_\w+|PYTHON(PATH|HOME|STARTUP)|NODE_(OPTIONS|PATH)|(RUBY|PERL5)(OPT|LIB))$/;

function hasUnsafePrefix({ assignments, words }: Command, context: Context): boolean {
  const { behaviour } = context;
  const unsafe = assignments.filter(({ name }) => !isSafeVariable(name, behaviour));
  if (unsafe.length === 0 || !behaviour.has('unsafe-prefix-prompts')) return false;
  const isHarmless = programOf(words).isInterpreter && !unsafe.some(({ name }) => STEERING_VARIABLES.test(name));
  return !(isHarmless && isStrict(context) && behaviour.has('strict-sandbox-allows-prefixes'));
}

/** An argument with `=`, which a release takes for an assignment to what comes before it. */
function seemsToAssign({ words }: Command, isUnderstood: boolean, { behaviour }: Context): boolean {
  const program = nameOf(words);
  return words.some(({ value }) => {
    if (!value.includes('=') || value.startsWith('-')) return false;
    const name = value.slice(0, value.indexOf('='));
    if (isSafeVariable(name, behaviour)) return false;
    if (program === 'dd' && behaviour.has('sandbox-allows-dd-operands')) return false;
    if (VARIABLE_NAME.test(name)) return behaviour.has('unsafe-prefix-prompts');
    if (!isUnderstood || !behaviour.has('sandbox-checks-inline-assignments')) return false;
    const isScript = programNamed(program).isInterpreter && SEVERAL_WORDS.test(name);
    return !isScript || !behaviour.has('sandbox-allows-inline-scripts');
  });
}

const hidesWhatRuns = ({ words }: Command): boolean =>
  nameOf(words) === '[[' ? words.some(({ dynamic }) => dynamic) : words[0]?.dynamic === true;

/** Whether a release that parses commands lets the sandbox approve this one. `hazard` is what else it would prompt for. */
export function fitsSandbox(script: Script, hazard: string | undefined, context: Context): boolean {
  const { behaviour } = context;
  const isUnderstood = !hazard || hazard === HIDDEN_COMMENT;
  const isExpansion = ['a variable', 'a substitution', 'a brace expansion'].includes(hazard ?? '');
  // Beside an expansion that it cannot follow, a release minds fewer variables.
  const isMisfit = (command: Command): boolean =>
    isExpansion
      ? command.assignments.some(({ name }) => everListed('guarded-variables').includes(name))
      : hasUnsafePrefix(command, context) || seemsToAssign(command, isUnderstood, context);
  if (script.commands.some(isMisfit)) return false;
  if (!hazard) return true;
  if (hazard === HIDDEN_COMMENT) return behaviour.has('sandbox-allows-quoted-comments');
  if (script.opaqueSyntax.has('a compound command') || script.commands.some(hidesWhatRuns)) return false;
  if (hazard === 'an unquoted heredoc') return behaviour.has('sandbox-allows-unquoted-heredocs');
  if (hazard === 'text after a heredoc marker')
    return script.stages.length > 1 && behaviour.has('sandbox-allows-piped-heredocs');
  return isExpansion && behaviour.has('sandbox-allows-expansions');
}

/** Where a pipeline as a whole does not fit, the sandbox still approves those of its stages that do. */
export function approvalByStage(script: Script, by: Sandbox, context: Context): Approve {
  const misfits = script.commands.filter((it) => hasUnsafePrefix(it, context) || seemsToAssign(it, true, context));
  const refused = new Set(misfits.map(({ stage }) => stage));
  return ({ stage }) =>
    refused.size > 0 && !refused.has(stage) ? { outcome: 'allow', step: 'sandbox', by } : undefined;
}

/** The commands that rules are tried on before the sandbox approves. */
export function seenInSandbox(
  script: Script,
  commands: readonly Command[],
  { behaviour }: Context,
): readonly Command[] {
  const isHidden = ({ within, assignments }: Command): boolean =>
    (within === 'group' && script.commands.length === 1) ||
    within === 'substitution' ||
    assignments.some(({ value }) => value?.raw.includes('$'));
  const hidesAny = script.commands.some(isHidden) && !behaviour.has('sandbox-rules-see-past-prefixes');
  return hidesAny ? commands.filter((command) => !isHidden(command)) : commands;
}

function mayRemoveTooMuch(commands: readonly Command[], context: Context): boolean {
  const removals = commands.filter(({ words }) => programOf(words).removes);
  const moves = commands.some((command) => changesDirectory(command, context.behaviour));
  return removals.some((command) => moves || judgeFiles(command, context)?.step === 'critical-removal');
}

/** In the sandbox, only the user's Bash rules and a dangerous removal stand in a command's way. */
export function autoAllow(
  script: Script,
  commands: readonly Command[],
  by: Sandbox,
  context: Context,
): Verdict | undefined {
  if (mayRemoveTooMuch(commands, context) && context.behaviour.has('critical-removal-always-asks')) return undefined;
  const text = script.source.trim();
  for (const list of ['deny', 'ask'] as const) {
    const verdict = matchExactly(list, text, context) ?? matchAny(list, commands, context);
    if (verdict) return verdict;
  }
  return { outcome: 'allow', step: 'sandbox', by };
}
