// Critical removals in command lines that a release does not otherwise look into.
import type { ChangeId } from '../../versions/behaviour.js';
import { unwrapped } from '../bash/command.js';
import { changesDirectory, followLeadingCd } from '../bash/directories.js';
import { parseScript } from '../bash/parser/parse.js';
import type { Command, Script } from '../bash/syntax.js';
import { readScript } from '../bash/tree/resolve.js';
import { when } from '../bash/verdicts.js';
import type { Context, Verdict } from '../types.js';
import { REMOVALS } from './operands.js';
import { firstObjection } from './path-check.js';
import { judgeRemoval } from './removal.js';
import type { Word } from './types.js';

const IN_SCRIPT = 'removal-in-shell-script-prompts';

/** The change that lets a release see through what is around the commands. */
function coverOf({ commands, features }: Script): ChangeId | undefined {
  if (features.has('subshell')) return 'removal-in-subshell-prompts';
  return commands.some(({ within }) => within === 'substitution') ? 'removal-beside-substitution-prompts' : undefined;
}

function innerScript(words: readonly Word[]): string | undefined {
  if (!/^(.*\/)?(ba|z|da)?sh$/.test(words[0]?.value ?? '')) return undefined;
  const flag = words.findIndex(({ value }) => /^-\w*c$/.test(value));
  return flag < 0 ? undefined : words[flag + 1]?.value;
}

function judgeCommand(words: readonly Word[], cover: ChangeId | undefined, context: Context): Verdict | undefined {
  if (!/^(.*\/)?rm(dir)?$/.test(words[0]?.value ?? '')) return undefined;
  const targets = words.slice(1).filter(({ value }) => !value.startsWith('-'));
  // A target under a variable is found in the text, so only another shell's quotes hide it.
  const computed = cover === IN_SCRIPT ? [] : targets.filter(({ dynamic }) => dynamic);
  const inText = judgeRemoval(words, computed, context);
  if (inText || !cover) return inText;
  const covered = judgeRemoval(words, targets, context);
  return covered && context.behaviour.has(cover) ? covered : undefined;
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

/** A removal after a `cd`, under a variable, or behind a substitution, a subshell or, outside the sandbox, `sh -c`. */
export function judgeHiddenRemovals(script: Script, sandboxed: boolean, context: Context): Verdict | undefined {
  if (!/\brm(dir)?\s/.test(script.source)) return undefined;
  const cover = coverOf(script);
  const { commands, obstacle } = readScript(script, context);
  const hidden = firstObjection(commands, (command) => {
    const words = unwrapped(command, context.behaviour);
    const inner = !sandboxed && innerScript(words);
    if (!inner) return judgeCommand(words, cover, context);
    return firstObjection(parseScript(inner).commands, (each) => judgeCommand(each.words, IN_SCRIPT, context));
  });
  if (hidden) return hidden;
  const afterCd = judgeAfterCd(commands, context);
  return obstacle ? when(afterCd, 'removal-beside-substitution-prompts', context) : afterCd;
}
