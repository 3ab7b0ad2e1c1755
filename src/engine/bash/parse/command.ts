import type { Assignment, Command, CommandParts, Word } from './syntax.js';

const PLAIN_NAME = /^[\w.-]+$/;

export function spell(words: readonly Word[], assignments: readonly Assignment[] = []): string {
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
  const first = words[0]?.raw ?? '';
  const name = assignments.length === 0 && PLAIN_NAME.test(first) ? first : undefined;
  const text = spell(words, assignments);
  return { assignments, words, redirects, opensWithRedirect, rebuilt, heredoc, stage, after, within, text, name };
}
