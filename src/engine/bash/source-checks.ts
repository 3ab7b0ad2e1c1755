import type { Behaviour } from '../../versions/behaviour.js';
import type { Script, ShellWord } from './syntax.js';

/** The text with each escape and quoted string replaced. Like the releases' own scans, it knows no heredocs. */
export const maskQuoted = (source: string, mask: (quoted: string) => string): string =>
  source.replace(/\\.|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"/gs, mask);

export const HIDDEN_COMMENT = 'a quoted line that starts with #';
export const hidesComment = ({ value }: ShellWord): boolean => /\n[ \t]*#/.test(value);

function hasQuoteInBraces(source: string): boolean {
  if (!source.includes('{')) return false;
  const visible = maskQuoted(source, (quoted) => (quoted.startsWith('\\') ? quoted : quoted.replaceAll('{', ' ')));
  return visible.split('}').some((part) => part.includes('{') && /['"]/.test(part.slice(part.indexOf('{'))));
}

/** Text that makes a release give up before it parses, wherever it stands: in quotes and heredocs too. */
export function findConfusingText({ source }: Script, behaviour: Behaviour): string | undefined {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
  if (/[\x00-\x08\x0b-\x1f\x7f]/.test(source)) return 'a control character';
  if (/[\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/.test(source)) return 'an unusual blank';
  if (source.includes('\\') && /\\[ \t]|[^ \t\n\\]\\\n/.test(source)) return 'a backslash before a blank';
  if (source.includes('~[')) return "zsh's ~[";
  if (hasQuoteInBraces(source)) return 'a quote inside braces';
  const isZshLookup = /=(?<![^\s;&|]=)[A-Za-z_]/.test(source);
  return isZshLookup && behaviour.has('zsh-equals-prompts') ? "zsh's =name" : undefined;
}
