import type { Behaviour } from '../../../../versions/behaviour.js';
import type { Context } from '../../../types.js';
import { makeCommand } from '../../parse/command.js';
import { quoteWord } from '../../parse/quoting.js';
import { type Command, respelt, type Script, type Word } from '../../parse/syntax.js';
import { nameOf, programOf } from '../../programs/lookup.js';
import { changesDirectory } from '../directories.js';
import { isSafeVariable } from '../rules/spellings.js';
import { findHazardInSource } from '../source-hazards.js';
import { findHazard, findHazardInMessages } from './hazards.js';
import { LONGEST_TEXT, Variables } from './variables.js';

const VARIABLE_OR_LINE_BREAK = /\$[A-Za-z_]|\n/;
const DECLARATION = /^(\w+)=(.*)$/s;

/** A script with its variables filled in, as far as a release can. */
export interface Analysis {
  readonly commands: readonly Command[];
  /** Why the release cannot tell what would run. */
  readonly opaque?: string;
  /** That reason, or else why no wildcard or prefix rule may approve one of the commands. */
  readonly hazard?: string;
  /** The commands that set a variable which is not known to be harmless. */
  readonly setters: readonly Command[];
  /** Absent when the line has no expansion. */
  readonly variables?: Variables;
}

export const UNREAD_SUBSHELL = 'a subshell with a redirect, a semicolon or &';

const SPECIAL = /[\s"'\\$`;|&<>(){}*?[\]~#]/;

function findOpaque(script: Script, behaviour: Behaviour): string | undefined {
  const { source, features, opaqueSyntax } = script;
  if (source.length > LONGEST_TEXT) return 'over 10,000 characters';
  if (source.startsWith('\\\n') && behaviour.has('leading-continuation-prompts')) return 'a backslash at its start';
  if (features.has('dangling-operator') && behaviour.has('dangling-operator-prompts')) return 'an operator at its end';
  if (features.has('open-quote') && behaviour.has('open-quote-prompts')) return 'a quote that is not closed';
  if (features.has('assigned-tilde')) return 'a ~ in the value of a variable';
  if (features.has('braces-in-parts')) return 'a brace expansion';
  if (features.has('nested-braces-in-parts') && behaviour.has('nested-braces-prompt')) return 'a brace expansion';
  if (features.has('brace-like') && behaviour.has('brace-like-words-prompt')) return 'a brace expansion';
  if (features.has('commented-redirect') && behaviour.has('comment-after-redirect-prompts'))
    return 'a comment after a redirect';
  if (features.has('chained-heredoc') && behaviour.has('chained-redirect-before-heredoc-prompts'))
    return 'a redirect before a heredoc, in a chain';
  if (features.has('named-descriptor') && behaviour.has('descriptor-variables-prompt')) return 'an unusual redirect';
  return (
    findHazardInSource(script, behaviour) ??
    opaqueSyntax.values().next().value ??
    findHazardInMessages(script, behaviour) ??
    (features.has('unread-subshell') ? UNREAD_SUBSHELL : undefined)
  );
}

/** Rules see a command with a variable or a line break as it is rebuilt from its arguments. */
function respell(command: Command, behaviour: Behaviour): Command {
  const needsIt = ({ raw, gap = '' }: { raw: string; gap?: string }): boolean => VARIABLE_OR_LINE_BREAK.test(raw + gap);
  if (command.words.length === 0 || !(command.words.some(needsIt) || command.assignments.some(needsIt))) return command;
  const words = command.words.map((word) => respelt(word, quoteWord(word.value, SPECIAL), ' '));
  const keepsPrefix = command.assignments.length > 0 && behaviour.has('prefix-counts-beside-variables');
  const assignments = (keepsPrefix ? command.assignments : []).map((each) => ({
    ...each,
    raw: `${each.name}=${quoteWord(each.value?.value ?? '', SPECIAL)}`,
  }));
  return makeCommand(command, { words, assignments, rebuilt: true });
}

const declares = ({ words }: Command): boolean => programOf(words).declares !== undefined;

/** A value is known only when it is set before anything has run, which might have changed what setting it does. */
function noteSetVariables(command: Command, isFirst: boolean, variables: Variables, behaviour: Behaviour): void {
  const { words, assignments, redirects, within, after } = command;
  const isCertain = isFirst && !within && after !== '||' && after !== '|';
  const keepsPrefix = assignments.length > 0 && declares(command) && behaviour.has('rules-follow-declared-prefix');
  if (words.length === 0 || keepsPrefix)
    for (const { name, raw, value } of assignments)
      if (raw) variables.set(name, isCertain && !value?.dynamic ? value?.value : undefined);
      else variables.setByLoop(name);
  if (nameOf(words) === 'read')
    for (const { value } of words.slice(1)) if (!value.startsWith('-')) variables.set(value, undefined);
  if (changesDirectory(command, behaviour)) variables.noteMove();
  if (!declares(command)) return;
  const mayFail = redirects.length > 0 && behaviour.has('redirected-declarations-prompt');
  for (const { value, dynamic } of words) {
    const [, declared, text] = DECLARATION.exec(value) ?? [];
    if (declared) variables.set(declared, isCertain && !mayFail && !dynamic ? text : undefined);
  }
}

/** Whether the command leaves a variable set that is not known to be harmless. */
function setsVariable(command: Command, behaviour: Behaviour): boolean {
  const isUnsafe = (name?: string): boolean => name !== undefined && !isSafeVariable(name, behaviour);
  if (command.words.length === 0) return command.assignments.some(({ name }) => isUnsafe(name));
  return declares(command) && command.words.some(({ value }) => isUnsafe(DECLARATION.exec(value)?.[1]));
}

/** The commands with their variables filled in, in the order in which they set them. */
function expand(script: Script, variables: Variables, behaviour: Behaviour): Command[] {
  const fill = (word: Word): Word => variables.fill(word, false);
  const firstToRun = script.commands.findIndex(({ words }) => words.length > 0);
  return script.commands.map((command, i) => {
    variables.stage = command.stage;
    const expanded = makeCommand(command, {
      assignments: command.assignments.map(({ name, raw, value }) => ({
        name,
        raw,
        value: value && variables.fill(value, true),
      })),
      words: command.words.map(fill),
      redirects: command.redirects.map(({ access, target }) => ({ access, target: fill(target) })),
    });
    noteSetVariables(expanded, firstToRun < 0 || i <= firstToRun, variables, behaviour);
    return expanded;
  });
}

export function analyse(script: Script, { setup, behaviour }: Context): Analysis {
  const variables = script.features.has('expansion') ? new Variables(setup.options.home, behaviour) : undefined;
  const expanded = variables ? expand(script, variables, behaviour) : script.commands;
  const opaque = findOpaque(script, behaviour) ?? variables?.opaque;
  const setters = expanded.filter((command) => setsVariable(command, behaviour));
  const isRespelled = !opaque && /[$\n]/.test(script.source);
  const commands = isRespelled ? expanded.map((command) => respell(command, behaviour)) : script.commands;
  const hazard = opaque ?? commands.map((command) => findHazard(command, behaviour)).find(Boolean);
  return { commands, opaque, hazard, setters, variables };
}
