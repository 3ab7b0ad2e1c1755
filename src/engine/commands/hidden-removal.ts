// Critical removals in command lines that a release does not otherwise look into.
import type { ChangeId } from '../../versions/behaviour.js';
import { spell, unwrapped } from '../bash/command.js';
import { changesDirectory, followLeadingCd } from '../bash/directories.js';
import { parseScript } from '../bash/parser/parse.js';
import { findShape } from '../bash/structure.js';
import { type Command, respelt, type Script } from '../bash/syntax.js';
import { type Reading, readScript } from '../bash/tree/resolve.js';
import { when } from '../bash/verdicts.js';
import type { Context, Verdict } from '../types.js';
import { literal, REMOVALS } from './operands.js';
import { firstObjection } from './path-check.js';
import { judgeRemoval } from './removal.js';
import type { Word } from './types.js';

const IN_SCRIPT = 'removal-in-shell-script-prompts';

/** The change that lets a release see through what is around the commands. */
function coverOf(script: Script, { commands, obstacle, hazard }: Reading, context: Context): ChangeId | undefined {
  const { features } = script;
  if (obstacle || features.has('unread-subshell')) return 'removal-beside-substitution-prompts';
  if (!features.has('subshell')) {
    if (commands.some(({ within }) => within === 'substitution')) return 'removal-beside-substitution-prompts';
    if (hazard) return 'removal-beside-unchecked-command-prompts';
  }
  return findShape(script, commands, context)?.removal;
}

function innerScript(words: readonly Word[]): string | undefined {
  if (!/^(.*\/)?(ba|z|da)?sh$/.test(words[0]?.value ?? '')) return undefined;
  const flag = words.findIndex(({ value }) => /^-\w*c$/.test(value));
  return flag < 0 ? undefined : words[flag + 1]?.value;
}

function withHome(target: Word, { behaviour }: Context): Word {
  const [, variable, rest = ''] = /^(\$HOME|\$\{HOME(?::\?)?\})(\/[^$`]*)?$/.exec(target.value) ?? [];
  const isHome =
    target.dynamic && variable && (variable === '$HOME' || behaviour.has('removal-of-braced-home-prompts'));
  return isHome ? literal(`~${rest}`) : target;
}

const isImpenetrable = (obstacle: string | undefined): boolean =>
  obstacle !== undefined && obstacle !== 'a substitution';

/** Whether a command is in a block that is not analysed, or has an obstacle even when taken out of its line. */
function staysHidden(command: Command, line: Reading, context: Context): boolean {
  if (command.within === 'control' && isImpenetrable(line.obstacle)) return true;
  const words = command.words.map((word) => respelt(word, withHome(word, context).raw, word.gap));
  return isImpenetrable(readScript(parseScript(spell(words, command.assignments)), context).obstacle);
}

function judgeCommand(
  words: readonly Word[],
  cover: ChangeId | undefined,
  context: Context,
  isHidden?: () => boolean,
): Verdict | undefined {
  if (!/^(.*\/)?rm(dir)?$/.test(words[0]?.value ?? '')) return undefined;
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
    .flatMap(({ words }) => (REMOVALS.test(words[0]?.value ?? '') ? words : []))
    .find(({ value, dynamic }) => !dynamic && /^[^/~].*\/\*$/.test(value));
  if (!move || !target || followLeadingCd(commands, context)) return undefined;
  return { outcome: 'ask', step: 'critical-removal', detail: `${target.value}, after cd` };
}

/** A removal after a `cd`, under a variable, in a line that is not analysed, or behind `sh -c` outside the sandbox. */
export function judgeHiddenRemovals(script: Script, sandboxed: boolean, context: Context): Verdict | undefined {
  if (!/\brm(dir)?\s/.test(script.source)) return undefined;
  const reading = readScript(script, context);
  const { commands, obstacle } = reading;
  const cover = coverOf(script, reading, context);
  const hidden = firstObjection(commands, (command) => {
    const words = unwrapped(command, context.behaviour);
    const inner = !sandboxed && innerScript(words);
    if (!inner) return judgeCommand(words, cover, context, () => staysHidden(command, reading, context));
    return firstObjection(parseScript(inner).commands, (each) => judgeCommand(each.words, IN_SCRIPT, context));
  });
  if (hidden) return hidden;
  const afterCd = judgeAfterCd(commands, context);
  return obstacle ? when(afterCd, 'removal-beside-substitution-prompts', context) : afterCd;
}
