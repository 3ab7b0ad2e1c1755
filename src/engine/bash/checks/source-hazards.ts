// Text that every release is wary of, whether it scans or parses.

import type { Behaviour } from '../../../versions/behaviour.js';
import { QUOTED_OR_COMMENT } from '../parse/quoting.js';
import type { Script, Word } from '../parse/syntax.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f]/;
const UNUSUAL_BLANK = /[\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/;
const ESCAPED_BLANK = /\\[ \t]|[^ \t\n\\]\\\n/;
const ZSH_LOOKUP = /=(?<![^\s;&|]=)[A-Za-z_]/;
const COMMENT_LINE = /\n[ \t]*#/;

export const HIDDEN_COMMENT = 'a quoted line that starts with #';
export const hidesComment = ({ value }: Word): boolean => COMMENT_LINE.test(value);

function hasQuoteInBraces(source: string): boolean {
  if (!source.includes('{')) return false;
  const visible = source.replace(QUOTED_OR_COMMENT, (piece) =>
    /^['"]/.test(piece) ? piece.replaceAll('{', ' ') : piece,
  );
  return visible.split('}').some((part) => part.includes('{') && /['"]/.test(part.slice(part.indexOf('{'))));
}

/** Text that makes a release give up before it parses, wherever it stands: in quotes and heredocs too. */
export function findHazardInSource({ source }: Script, behaviour: Behaviour): string | undefined {
  if (CONTROL_CHARACTER.test(source)) return 'a control character';
  if (UNUSUAL_BLANK.test(source)) return 'an unusual blank';
  if (source.includes('\\') && ESCAPED_BLANK.test(source)) return 'a backslash before a blank';
  if (source.includes('~[')) return "zsh's ~[";
  if (hasQuoteInBraces(source)) return 'a quote inside braces';
  return ZSH_LOOKUP.test(source) && behaviour.has('zsh-equals-prompts') ? "zsh's =name" : undefined;
}
