import { type Behaviour, everListed } from '../../versions/behaviour.js';
import type { Assignment, Command, CommandParts, ShellWord } from './syntax.js';
import { unwrap } from './wrappers.js';

type Words = readonly ShellWord[];

const WRAPPER_NAMES = new Set(['xargs', ...everListed('transparent-wrappers'), ...everListed('exec-wrappers')]);

export function spell(words: Words, assignments: readonly Assignment[] = []): string {
  const text = words.reduce((start, { gap, raw }) => (start ? start + gap + raw : raw), '');
  return assignments.length === 0 ? text : `${assignments.map(({ raw }) => raw).join(' ')} ${text}`.trim();
}

/** A command from its parts, with any of them replaced. */
export function makeCommand(
  parts: CommandParts,
  {
    words = parts.words,
    assignments = parts.assignments,
    redirects = parts.redirects,
    rebuilt = parts.rebuilt,
  }: Partial<CommandParts> = parts,
): Command {
  const { opensWithRedirect, heredoc, stage, after, within } = parts;
  const name = words[0]?.raw ?? '';
  const program = assignments.length === 0 && /^[\w.-]+$/.test(name) && !WRAPPER_NAMES.has(name) ? name : undefined;
  const text = spell(words, assignments);
  return { assignments, words, redirects, opensWithRedirect, rebuilt, heredoc, stage, after, within, text, program };
}

/** A command's words without the wrappers that only change how it runs, or the one named in `also`. */
export const unwrapped = ({ words, program }: Command, behaviour: Behaviour, also?: 'env' | 'xargs'): Words =>
  program ? words : unwrap(words, behaviour, also);
