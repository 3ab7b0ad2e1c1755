// Critical removals in command lines that a release does not otherwise look into.

import type { ChangeId } from '../../../versions/behaviour.js';
import type { Context, Verdict } from '../../types.js';
import { spell } from '../parse/command.js';
import { parseScript } from '../parse/script.js';
import { type Command, plainWord, respelt, type Script, type Word } from '../parse/syntax.js';
import { nameOf, programNamed, programOf, withoutFolder } from '../programs/lookup.js';
import { unwrap } from '../programs/wrappers.js';
import { changesDirectory, followLeadingCd } from './directories.js';
import { judgeRemoval } from './files/removal.js';
import { findStructure } from './structure.js';
import { type Analysis, analyse, UNREAD_SUBSHELL } from './tree/analysis.js';
import { firstVerdict, when } from './verdicts.js';

const SHELL = /^(.*\/)?(ba|z|da)?sh$/;
const SCRIPT_FLAG = /^-\w*c$/;
const UNDER_HOME = /^(\$HOME|\$\{HOME(?::\?)?\})(\/[^$`]*)?$/;
const ALL_IN_RELATIVE_FOLDER = /^[^/~].*\/\*$/;
const MENTIONS_REMOVAL = /\brm(dir)?\s/;

const IN_SCRIPT = 'removal-in-shell-script-prompts';

/** The change that lets a release see through what is around the commands. */
function coverOf(script: Script, { commands, opaque, hazard }: Analysis, context: Context): ChangeId | undefined {
  const { features } = script;
  if (opaque) return 'removal-beside-substitution-prompts';
  if (!features.has('subshell')) {
    if (commands.some(({ within }) => within === 'substitution')) return 'removal-beside-substitution-prompts';
    if (hazard) return 'removal-beside-unchecked-command-prompts';
  }
  return findStructure(script, commands, context)?.removal;
}

function innerScript(words: readonly Word[]): string | undefined {
  if (!SHELL.test(nameOf(words))) return undefined;
  const flag = words.findIndex(({ value }) => SCRIPT_FLAG.test(value));
  return flag < 0 ? undefined : words[flag + 1]?.value;
}

function withHome(target: Word, { behaviour }: Context): Word {
  const [, variable, rest = ''] = UNDER_HOME.exec(target.value) ?? [];
  const isHome =
    target.dynamic && variable && (variable === '$HOME' || behaviour.has('removal-of-braced-home-prompts'));
  return isHome ? plainWord(`~${rest}`) : target;
}

const isImpenetrable = (opaque: string | undefined): boolean =>
  opaque !== undefined && opaque !== 'a substitution' && opaque !== UNREAD_SUBSHELL;

/** Whether a command is in a block that is not analysed, or is opaque even when taken out of its line. */
function staysHidden(command: Command, line: Analysis, context: Context): boolean {
  if (command.within === 'control' && isImpenetrable(line.opaque)) return true;
  const words = command.words.map((word) => respelt(word, withHome(word, context).raw, ' '));
  return isImpenetrable(analyse(parseScript(spell(words, command.assignments)), context).opaque);
}

function judgeCommand(
  words: readonly Word[],
  cover: ChangeId | undefined,
  context: Context,
  isHidden?: () => boolean,
): Verdict | undefined {
  if (!programNamed(withoutFolder(nameOf(words))).removes) return undefined;
  const targets = words.slice(1).filter(({ value }) => !value.startsWith('-'));
  // A target under a variable is found in the text, so only another shell's quotes hide it.
  const computed = cover === IN_SCRIPT ? [] : targets.filter(({ dynamic }) => dynamic);
  const inText = judgeRemoval(words, computed, context);
  if (inText || !cover) return inText;
  const known = targets.map((target) => withHome(target, context));
  const covered = judgeRemoval(words, known, context);
  return covered && isHidden?.() ? undefined : when(covered, cover, context);
}

/** `rm folder/*` after a `cd` that the release does not follow could empty any folder. */
function judgeAfterCd(commands: readonly Command[], context: Context): Verdict | undefined {
  const { behaviour } = context;
  const move = commands.find((command) => changesDirectory(command, behaviour));
  const target = commands
    .flatMap(({ words }) => (programOf(words).removes ? words : []))
    .find(({ value, dynamic }) => !dynamic && ALL_IN_RELATIVE_FOLDER.test(value));
  if (!move || !target || followLeadingCd(commands, context)) return undefined;
  return { outcome: 'ask', step: 'critical-removal', detail: `${target.value}, after cd` };
}

/** A removal after a `cd`, under a variable, in a line that is not analysed, or behind `sh -c` outside the sandbox. */
export function judgeHiddenRemovals(script: Script, sandboxed: boolean, context: Context): Verdict | undefined {
  if (!MENTIONS_REMOVAL.test(script.source)) return undefined;
  const analysis = analyse(script, context);
  const { commands, opaque } = analysis;
  const cover = coverOf(script, analysis, context);
  const hidden = firstVerdict(commands, (command) => {
    const words = unwrap(command.words, context.behaviour);
    const inner = !sandboxed && innerScript(words);
    if (!inner) return judgeCommand(words, cover, context, () => staysHidden(command, analysis, context));
    return firstVerdict(parseScript(inner).commands, (each) => judgeCommand(each.words, IN_SCRIPT, context));
  });
  if (hidden) return hidden;
  const afterCd = judgeAfterCd(commands, context);
  return opaque ? when(afterCd, 'removal-beside-substitution-prompts', context) : afterCd;
}
