import type { Mode } from '../../model/call.js';
import { type Behaviour, isListed } from '../../versions/behaviour.js';
import { hasFlagList, readListedFlags } from './flags.js';
import { hasReadOnlyForm, hasReadOnlyOperands } from './forms.js';
import { isReadOnlyGit } from './git.js';
import type { Word } from './types.js';

/** The longest listed name, such as `git stash list`, has this many words. */
const LONGEST_NAME = 3;

/** The longest listed name that the words start with, and how many of them it takes. */
function listedName(words: readonly Word[], behaviour: Behaviour): { command: string; length: number } | undefined {
  const program = words[0]?.value ?? '';
  if (program.includes(' ')) return undefined;
  for (
    let length = /^(git|docker|ip)$/.test(program) ? Math.min(LONGEST_NAME, words.length) : 1;
    length > 0;
    length--
  ) {
    const command =
      length === 1
        ? program
        : words
            .slice(0, length)
            .map(({ value }) => value)
            .join(' ');
    if (isListed(behaviour, 'read-only-commands', command)) return { command, length };
  }
  return undefined;
}

/** Text that a shell might expand, even though it is quoted. */
function looksExpandable({ value, dynamic }: Word): boolean {
  return (!dynamic && /[$`]/.test(value)) || (value.includes('{') && /,|\.\./.test(value));
}

/** The first releases that parsed Bash kept the backslash, and so took `\-o` for an operand. */
const hidesFlag = ({ raw, value }: Word, behaviour: Behaviour): boolean =>
  raw !== value &&
  /^(\\-|-\\)/.test(raw) &&
  behaviour.has('bash-syntax-tree') &&
  !behaviour.has('escaped-flags-prompt');

const isPattern = ({ glob, raw }: Word): boolean => glob || /^[^'"\\]*\[\]/.test(raw);

const escapesWildcard = ({ raw }: Word): boolean => /^[^'"]*\\[*?]/.test(raw);

/** The punctuation that older releases refused in the arguments of a command without a list of flags. */
function hasRefusedPunctuation(command: string, { raw }: Word): boolean {
  if (command === 'echo') return !/^('[^']*'|"[^"$<>\n]*"|[^|;&`$(){}><#\\!"'\s]+)$/.test(raw);
  if (command === 'jq') return /`|[\s']"/.test(raw);
  return /[<>()$`|{}&;\n]/.test(command === 'find' ? raw.replace(/\\[()]/g, '') : raw);
}

/** Whether a release runs the command without a rule, if its operands raise no objection. */
export function isReadOnly(words: readonly Word[], behaviour: Behaviour, mode?: Mode): boolean {
  const name = listedName(words, behaviour);
  if (!name) return false;
  const { command, length } = name;
  const rest = words.slice(length);
  const args = rest.map((word) => (hidesFlag(word, behaviour) ? word.raw : word.value));

  if (rest.some(isPattern) || (rest.some(escapesWildcard) && !behaviour.has('bash-syntax-tree'))) {
    if (!isListed(behaviour, 'read-only-with-globs', command)) return false;
  } else if (hasFlagList(command)) {
    const parsed = rest.some(looksExpandable) ? undefined : readListedFlags(command, args, behaviour);
    if (rest.some(({ dynamic }) => dynamic) && behaviour.has('computed-arguments-void-flag-lists')) return false;
    const check = command.startsWith('git ') ? isReadOnlyGit : hasReadOnlyOperands;
    if (!parsed || !check(command, parsed, behaviour)) return false;
  } else {
    if (!hasReadOnlyForm(command, args, behaviour, mode)) return false;
    if (command === 'sed' && rest.some(looksExpandable)) return false;
    const refused = command !== 'sed' && rest.some((word) => hasRefusedPunctuation(command, word));
    if (refused && !behaviour.has('bash-syntax-tree')) return false;
  }
  return true;
}
