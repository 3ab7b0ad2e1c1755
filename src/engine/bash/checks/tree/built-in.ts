import type { Behaviour } from '../../../../versions/behaviour.js';
import { holds } from '../../../period.js';
import type { Context, Verdict } from '../../../types.js';
import { maskQuoted, seemsGlob } from '../../parse/quoting.js';
import type { Command, Piece, Redirect, Script, Word } from '../../parse/syntax.js';
import { findHazardOf } from '../../programs/hazards.js';
import { nameOf, programOf } from '../../programs/lookup.js';
import { isReadOnly } from '../../programs/read-only.js';
import { directProgram, unwrap } from '../../programs/wrappers.js';
import type { Approve } from '../chain.js';
import { isAcceptedEdit } from '../files/operands.js';
import { isSafeVariable } from '../rules/spellings.js';
import type { Analysis } from './analysis.js';
import { isInForeignRepository } from './repository.js';

const ASCII_NAME = /^[!-~][ -~]*$/;
const FLAG_OR_OPERATOR = /(^| )[-&;]/;

const UNQUOTED_WILDCARD = /^[^'"\\]*[*?[]/;
const SPECIAL_PARAMETER = /^\$\W/;

const FANCY = /[\n![\]{}()\u0080-\uffff]|(^|[\s;&|])[#~=]|=~|;\s*$|\|&|&>|>\||<[&<>]|(^|\s)[3-9]>/;

const NOT_PLAIN: Verdict = { outcome: 'ask', step: 'no-rule', priority: 'not-plain' };

const opensPlainly = ({ assignments, opensWithRedirect, words }: Command): boolean =>
  assignments.length === 0 && !opensWithRedirect && words[0]?.raw !== 'time' && words[0]?.raw !== 'export';

/** Only words, quotes, globs, simple redirects and the operators `&&`, `||`, `;` and `|`, on one line. */
function isPlain({ source, features, commands }: Script): boolean {
  if (features.size > 0 || !commands.every(opensPlainly)) return false;
  return !FANCY.test(maskQuoted(source, (quoted) => (quoted === '\\\n' ? quoted : '_')));
}

const isSpecialParameter = ({ kind, text }: Piece): boolean => kind === 'variable' && SPECIAL_PARAMETER.test(text);

/** `[ … ]` or `[[ … ]]`, without an unquoted wildcard. */
const isReadOnlyTest = (words: readonly Word[], behaviour: Behaviour): boolean =>
  !words.some(({ raw }, i) => i > 0 && UNQUOTED_WILDCARD.test(raw)) && behaviour.has('bracket-tests-are-read-only');

const keepsReadOnly = (words: readonly Word[], behaviour: Behaviour): boolean =>
  !findHazardOf(nameOf(words), 'notReadOnly', { words: words.slice(1) }, behaviour) &&
  holds(programOf(words).wrapper?.keepsReadOnly, behaviour);

function failsWithoutQuotes(words: readonly Word[], { behaviour, mode }: Context): boolean {
  if (!words.some(seemsGlob)) return false;
  const bare = words.map((word) => ({ ...word, glob: word.glob || seemsGlob(word) }));
  return !isReadOnly(bare, behaviour, mode) && behaviour.has('rebuilt-commands-lose-quotes');
}

function readsOnly(command: Command, analysis: Analysis, context: Context): boolean {
  const { words, assignments, stage } = command;
  const { behaviour, mode } = context;
  const inner = unwrap(command.words, behaviour);
  if (inner.some(({ pieces }) => pieces?.some(isSpecialParameter))) return false;
  const isTest = nameOf(inner) === '[' || nameOf(inner) === '[[';
  if (!(isTest ? isReadOnlyTest(inner, behaviour) : isReadOnly(inner, behaviour, mode))) return false;
  if (!isTest && command.rebuilt && failsWithoutQuotes(inner, context)) return false;
  if (assignments.length > 0 && nameOf(inner) === 'jq') return false;
  if (inner !== words && !keepsReadOnly(words, behaviour)) return false;
  if (assignments.some(({ name }) => !isSafeVariable(name, behaviour)) && behaviour.has('unsafe-prefix-prompts'))
    return false;
  if (nameOf(inner) === 'git' && isInForeignRepository(context) && behaviour.has('git-in-other-repository-prompts'))
    return false;
  if (analysis.setters.length === 0) return true;
  const isInSameStage = analysis.setters.some((setter) => setter.stage === stage);
  return !behaviour.has(isInSameStage ? 'assignments-void-read-only' : 'assignments-reach-across-pipes');
}

/** Only names in ASCII, with nothing in front, and no piece of a name that looks like a flag or an operator. */
const isPlainTouch = (command: Command): boolean =>
  directProgram(command) !== undefined &&
  command.words.every(
    ({ value, gap }) => ASCII_NAME.test(value) && !FLAG_OR_OPERATOR.test(value) && !gap.includes('\n'),
  );

function edits(command: Command, context: Context): boolean {
  const { words, assignments } = command;
  const { behaviour } = context;
  const inner = unwrap(command.words, behaviour);
  if (!isAcceptedEdit(inner, context) || assignments.some(({ name }) => !isSafeVariable(name, behaviour))) return false;
  if (nameOf(inner) === 'touch' && !isPlainTouch(command) && behaviour.has('accepted-touch-is-plain')) return false;
  return (inner === words && assignments.length === 0) || behaviour.has('accepted-edits-may-be-wrapped');
}

const writesFile = ({ access, target }: Redirect): boolean => access === 'write' && target.value !== '/dev/null';

/** Approval that needs no rule: a file command in acceptEdits, or a read-only one. */
export function builtInApproval(script: Script, analysis: Analysis, context: Context): Approve {
  const { surface, behaviour } = context;
  const needsRule = surface === 'sdk' && !isPlain(script);
  return (command) => {
    if (command.opensWithRedirect && command.redirects.some(writesFile)) return undefined;
    const isEdit = edits(command, context);
    if (!isEdit && !readsOnly(command, analysis, context)) return undefined;
    if (needsRule && behaviour.has('built-in-approval-needs-plain-syntax'))
      return { ...NOT_PLAIN, detail: `${command.text}, in a command line that is not plain` };
    return { outcome: 'allow', step: isEdit ? 'mode' : 'read-only' };
  };
}
