import { memoized } from '../../../support/memo.js';
import type { Behaviour } from '../../../versions/behaviour.js';
import { isAcceptedEdit } from '../../commands/files.js';
import { isReadOnly } from '../../commands/read-only.js';
import { isInForeignRepository } from '../../commands/repository.js';
import type { Context, Verdict } from '../../types.js';
import { unwrapped } from '../command.js';
import { maskQuoted } from '../source-checks.js';
import { isSafeVariable, seemsGlob } from '../spellings.js';
import type { Command, Piece, Redirect, Script, ShellWord } from '../syntax.js';
import type { Reading } from './resolve.js';

const FANCY = /[\n![\]{}()\u0080-\uffff]|(^|[\s;&|])[#~=]|=~|;\s*$|\|&|&>|>\||<[&<>]|(^|\s)[3-9]>/;

const opensPlainly = ({ assignments, opensWithRedirect, words }: Command): boolean =>
  assignments.length === 0 && !opensWithRedirect && words[0]?.raw !== 'time' && words[0]?.raw !== 'export';

/** Only words, quotes, globs, simple redirects and the operators `&&`, `||`, `;` and `|`, on one line. */
const isPlain = memoized(({ source, features, commands }: Script): boolean => {
  if (features.size > 0 || !commands.every(opensPlainly)) return false;
  return !FANCY.test(maskQuoted(source, (quoted) => (quoted === '\\\n' ? quoted : '_')));
});

const isSpecialParameter = ({ kind, text }: Piece): boolean => kind === 'variable' && /^\$\W/.test(text);

/** `[ … ]` or `[[ … ]]`, without an unquoted wildcard. */
const isReadOnlyTest = (words: readonly ShellWord[], behaviour: Behaviour): boolean =>
  !words.some(({ raw }, i) => i > 0 && /^[^'"\\]*[*?[]/.test(raw)) && behaviour.has('bracket-tests-are-read-only');

function keepsReadOnly([wrapper, next]: readonly ShellWord[], behaviour: Behaviour): boolean {
  if (wrapper?.value !== 'timeout') return /^(command|builtin|noglob)$/.test(wrapper?.value ?? '');
  return !next?.value.startsWith('-') && behaviour.has('read-only-under-timeout');
}

function failsWithoutQuotes(words: readonly ShellWord[], { behaviour, mode }: Context): boolean {
  if (!words.some(seemsGlob)) return false;
  const bare = words.map((word) => ({ ...word, glob: word.glob || seemsGlob(word) }));
  return !isReadOnly(bare, behaviour, mode) && behaviour.has('rebuilt-commands-lose-quotes');
}

function readsOnly(command: Command, reading: Reading, context: Context): boolean {
  const { words, assignments, stage } = command;
  const { behaviour, mode } = context;
  const inner = unwrapped(command, behaviour);
  if (inner.some(({ pieces }) => pieces?.some(isSpecialParameter))) return false;
  const isTest = inner[0]?.value === '[' || inner[0]?.value === '[[';
  if (!(isTest ? isReadOnlyTest(inner, behaviour) : isReadOnly(inner, behaviour, mode))) return false;
  if (!isTest && command.rebuilt && failsWithoutQuotes(inner, context)) return false;
  if (assignments.length > 0 && inner[0]?.value === 'jq') return false;
  if (inner !== words && !keepsReadOnly(words, behaviour)) return false;
  if (assignments.some(({ name }) => !isSafeVariable(name, behaviour)) && behaviour.has('unsafe-prefix-prompts'))
    return false;
  if (inner[0]?.value === 'git' && isInForeignRepository(context) && behaviour.has('git-in-other-repository-prompts'))
    return false;
  if (reading.setters.length === 0) return true;
  const isInSameStage = reading.setters.some((setter) => setter.stage === stage);
  return !behaviour.has(isInSameStage ? 'assignments-void-read-only' : 'assignments-reach-across-pipes');
}

/** Only names in ASCII, with nothing in front, and no piece of a name that looks like a flag or an operator. */
const isPlainTouch = ({ program, words }: Command): boolean =>
  program !== undefined &&
  words.every(({ value, gap }) => /^[!-~][ -~]*$/.test(value) && !/(^| )[-&;]/.test(value) && !gap.includes('\n'));

function edits(command: Command, context: Context): boolean {
  const { words, assignments } = command;
  const { behaviour } = context;
  const inner = unwrapped(command, behaviour);
  if (!isAcceptedEdit(inner, context) || assignments.some(({ name }) => !isSafeVariable(name, behaviour))) return false;
  if (inner[0]?.value === 'touch' && !isPlainTouch(command) && behaviour.has('accepted-touch-is-plain')) return false;
  return (inner === words && assignments.length === 0) || behaviour.has('accepted-edits-may-be-wrapped');
}

const writesFile = ({ access, target }: Redirect): boolean => access === 'write' && target.value !== '/dev/null';

/** Approval that needs no rule: a file command in acceptEdits, or a read-only one. */
export function approveBuiltIn(
  command: Command,
  script: Script,
  reading: Reading,
  context: Context,
): Verdict | undefined {
  if (command.opensWithRedirect && command.redirects.some(writesFile)) return undefined;
  const step = edits(command, context) ? 'mode' : readsOnly(command, reading, context) ? 'read-only' : undefined;
  if (!step) return undefined;
  if (context.surface !== 'sdk' || isPlain(script) || !context.behaviour.has('built-in-approval-needs-plain-syntax'))
    return { outcome: 'allow', step };
  return { outcome: 'ask', step: 'no-rule', detail: `${command.text}, in a command line that is not plain` };
}
